-- Letterboxd's feeds.

ALTER TABLE member ADD posts_diary INTEGER NOT NULL DEFAULT 1;

CREATE TABLE feed (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    member INTEGER NOT NULL UNIQUE REFERENCES member ON DELETE CASCADE,
    name TEXT NOT NULL,
    since INTEGER NOT NULL
);

-- A feed is polled however its row came to be, by an undo too.
CREATE TRIGGER feed_is_polled AFTER INSERT ON feed BEGIN
    INSERT INTO job (kind, server, member, due_at) VALUES ('poll feed', new.server, new.member, 0)
    ON CONFLICT DO UPDATE SET due_at = 0, version = version + 1;
END;

-- How the polls have gone. It has no `id`, so a poll never stands in the way of an undo.
CREATE TABLE feed_health (
    feed INTEGER PRIMARY KEY REFERENCES feed ON DELETE CASCADE,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    read_at INTEGER,
    failing_since INTEGER,
    failures INTEGER NOT NULL DEFAULT 0,
    trouble TEXT NOT NULL DEFAULT '',
    told INTEGER NOT NULL DEFAULT 0
);

-- Each entry that has been seen, with checksums by which an edit shows.
CREATE TABLE feed_entry (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    number INTEGER NOT NULL,
    first_published INTEGER NOT NULL,
    film INTEGER REFERENCES film ON DELETE SET NULL,        -- NULL once the film is deleted
    viewing INTEGER REFERENCES viewing ON DELETE SET NULL,  -- NULL if it waits, or was unrated
    night INTEGER REFERENCES night ON DELETE SET NULL,
    name_sum INTEGER NOT NULL,
    score_sum INTEGER NOT NULL,
    day_sum INTEGER NOT NULL,
    review_sum INTEGER NOT NULL,
    UNIQUE (member, number)
);
CREATE INDEX feed_entry_film ON feed_entry (film);
CREATE INDEX feed_entry_viewing ON feed_entry (viewing);
CREATE INDEX feed_entry_night ON feed_entry (night);

-- A site that has asked the bot to leave it alone for a while.
CREATE TABLE site_pause (site TEXT PRIMARY KEY, until INTEGER NOT NULL) WITHOUT ROWID;
