-- Ratings become viewings.

CREATE TABLE viewing (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film ON DELETE CASCADE,
    night INTEGER REFERENCES night ON DELETE CASCADE,
    score REAL,                           -- NULL if the film was seen and not scored
    scale REAL NOT NULL CHECK (scale > 0 AND score BETWEEN 0 AND scale),
    watched_on TEXT,
    source TEXT NOT NULL
        CHECK (source IN ('discord', 'host', 'sheet', 'export', 'diary', 'feed', 'deck')),
    given_at INTEGER NOT NULL,            -- with `revision`, says which score is the latest
    revision INTEGER NOT NULL,            -- the server's, when the score was written
    review TEXT NOT NULL DEFAULT '',
    spoiler INTEGER NOT NULL DEFAULT 0,
    -- What the bot would have guessed before a first rating, as shares of the scale.
    guess REAL,
    low REAL,
    high REAL,
    average REAL
);
CREATE INDEX viewing_server ON viewing (server);
CREATE INDEX viewing_member ON viewing (member);
CREATE INDEX viewing_film ON viewing (film, member);
CREATE UNIQUE INDEX viewing_night ON viewing (night, member) WHERE night IS NOT NULL;

-- When a member took back their rating, so that an older entry in a feed does not bring it back.
CREATE TABLE unrated (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film ON DELETE CASCADE,
    at INTEGER NOT NULL,
    UNIQUE (film, member)
);
CREATE INDEX unrated_member ON unrated (member);

-- Every rating: those that stand, and both sides of those in the undo record.
CREATE TEMP TABLE old_rating AS
SELECT NULL AS change, 'now' AS side, id, server, member, film, score, scale, rated_on, source,
    revision
FROM rating
UNION ALL
SELECT change, side, row_id, json_extract(row, '$.server'), json_extract(row, '$.member'),
    json_extract(row, '$.film'), json_extract(row, '$.score'), json_extract(row, '$.scale'),
    json_extract(row, '$.rated_on'), json_extract(row, '$.source'), json_extract(row, '$.revision')
FROM (
    SELECT change, row_id, 'before' AS side, before AS row FROM change_row
    WHERE table_name = 'rating'
    UNION ALL
    SELECT change, row_id, 'after', after FROM change_row WHERE table_name = 'rating'
) WHERE row IS NOT NULL;

-- A night's own scores are the sheet's, and those given in the 30 days that it could stay open.
CREATE TEMP TABLE new_viewing AS
SELECT old.*, max(0, coalesce(strftime('%s', rated_on) + 0, 0)) AS given_at,
    iif(source = 'sheet'
        OR source = 'discord' AND julianday(rated_on) - julianday(watched_on) BETWEEN 0 AND 30,
        past_night.id, NULL) AS night
FROM old_rating AS old LEFT JOIN past_night USING (film);
CREATE INDEX temp.new_viewing_row ON new_viewing (change, id, side);

INSERT INTO viewing (id, server, member, film, night, score, scale, watched_on, source, given_at,
                     revision, guess, low, high, average)
SELECT new.id, new.server, member, film, night, score, scale, rated_on, source, given_at,
    revision, guess, low, high, average
FROM new_viewing AS new LEFT JOIN forecast USING (film, member) WHERE side = 'now';

DELETE FROM sqlite_sequence WHERE name = 'viewing';
INSERT INTO sqlite_sequence SELECT 'viewing', seq FROM sqlite_sequence WHERE name = 'rating';
