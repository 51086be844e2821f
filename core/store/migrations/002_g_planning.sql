-- Nights that are planned ahead: when, who is coming, and how the film is chosen.

ALTER TABLE server ADD told_of_events INTEGER NOT NULL DEFAULT 0;

CREATE TABLE series (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    repeat TEXT NOT NULL CHECK (repeat IN ('weekly', 'fortnightly', 'monthly')),
    first TEXT NOT NULL,                  -- on the club's wall clock, so it has no zone
    latest TEXT NOT NULL,                 -- the last of its days that has been given a night
    choosing TEXT NOT NULL CHECK (choosing IN ('turns', 'vote', 'draw')),
    channel INTEGER NOT NULL,
    host_account INTEGER,
    unattended INTEGER NOT NULL DEFAULT 0 -- nights in a row
);
CREATE INDEX series_server ON series (server);

CREATE TABLE plan (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    night INTEGER NOT NULL UNIQUE REFERENCES night ON DELETE CASCADE,
    starts_at INTEGER NOT NULL,
    set_at INTEGER NOT NULL,
    choosing TEXT NOT NULL CHECK (choosing IN ('turns', 'vote', 'draw', 'picker')),
    chooser INTEGER REFERENCES member ON DELETE SET NULL,
    series INTEGER REFERENCES series ON DELETE SET NULL,
    decided TEXT CHECK (decided IN ('vote', 'draw', 'guess')),
    opened_at INTEGER,
    missed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX plan_server ON plan (server);
CREATE INDEX plan_chooser ON plan (chooser);
CREATE INDEX plan_series ON plan (series);

CREATE TABLE attendance (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    night INTEGER NOT NULL REFERENCES night ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    reply TEXT NOT NULL CHECK (reply IN ('in', 'maybe', 'out')),
    UNIQUE (night, member)
);
CREATE INDEX attendance_member ON attendance (member);

-- Those who have signed up for a night or for turns. Nobody else is ever pinged.
CREATE TABLE subscriber (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    member INTEGER NOT NULL UNIQUE REFERENCES member ON DELETE CASCADE,
    muted INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX subscriber_server ON subscriber (server);

-- A queue: the lowest place picks next, and then goes to the back.
CREATE TABLE turn (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    member INTEGER NOT NULL UNIQUE REFERENCES member ON DELETE CASCADE,
    place INTEGER NOT NULL,
    offered_to INTEGER REFERENCES member ON DELETE SET NULL  -- whom they have asked to swap
);
CREATE INDEX turn_server ON turn (server, place);
CREATE INDEX turn_offered_to ON turn (offered_to);

-- What a vote offers beside the watchlist.
CREATE TABLE nomination (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    night INTEGER NOT NULL REFERENCES night ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film ON DELETE CASCADE,
    member INTEGER REFERENCES member ON DELETE CASCADE,  -- NULL for the bot's own
    UNIQUE (night, film)
);
CREATE INDEX nomination_film ON nomination (film);
CREATE INDEX nomination_member ON nomination (member);

CREATE TABLE vote (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    night INTEGER NOT NULL REFERENCES night ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    UNIQUE (night, member, film)
);
CREATE INDEX vote_film ON vote (film);
CREATE INDEX vote_member ON vote (member);

-- What has been said or done for a night, so that it happens once. An undo cannot unsay it, so
-- this table and the next have no `id`.
CREATE TABLE night_note (
    night INTEGER NOT NULL REFERENCES night ON DELETE CASCADE,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    topic TEXT NOT NULL,
    about TEXT NOT NULL,
    PRIMARY KEY (night, topic)
) WITHOUT ROWID;

CREATE TABLE night_event (
    night INTEGER PRIMARY KEY REFERENCES night ON DELETE CASCADE,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    event INTEGER NOT NULL                -- Discord's id
);
