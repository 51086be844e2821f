-- Ratings become viewings, nights are kept, and whatever happens later is a job.
--
-- Undo, /forget, merging and deleting learn of a table from the schema itself. So a table has an
-- `id` and a `server`, a foreign key and an index for each row that it points at, and any Discord
-- account in a column called `account` (the row is theirs) or `…_account` (it mentions them).

DROP VIEW shelf;

ALTER TABLE server ADD time_zone TEXT;
ALTER TABLE server ADD channel INTEGER;
ALTER TABLE server ADD joined_by INTEGER;  -- the application whose bot was last seen in it
-- Format 1 also marked servers that the bot had never joined, so its marks prove nothing.
UPDATE server SET left_at = NULL;

ALTER TABLE member ADD guest INTEGER NOT NULL DEFAULT 0;

ALTER TABLE change ADD bulk INTEGER NOT NULL DEFAULT 0;
UPDATE change SET bulk = label LIKE 'Importing %';

ALTER TABLE wish RENAME TO watchlist;
UPDATE change_row SET table_name = 'watchlist' WHERE table_name = 'wish';
CREATE INDEX watchlist_member ON watchlist (member);

DELETE FROM stash WHERE file IS NOT NULL;
ALTER TABLE stash DROP COLUMN file;

-- The requests to be forgotten that this file has honoured, as lines of the ledger on disk.
CREATE TABLE forgotten (token TEXT PRIMARY KEY) WITHOUT ROWID;


-- Nights ------------------------------------------------------------------------------------------

CREATE TABLE kept_night (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    film INTEGER REFERENCES film ON DELETE CASCADE,
    state TEXT NOT NULL CHECK (state IN ('planned', 'open', 'revealed', 'cancelled')),
    watched_on TEXT,
    picker INTEGER REFERENCES member ON DELETE SET NULL,
    host_account INTEGER,
    deadline INTEGER,
    CHECK (film IS NOT NULL OR state IN ('planned', 'cancelled'))
);

-- Where a night's card is. It has no `id`, so an undo leaves it alone.
CREATE TABLE night_card (
    night INTEGER PRIMARY KEY REFERENCES night ON DELETE CASCADE,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    message INTEGER
);

-- The open nights, and those whose cancelling can still be undone.
CREATE TEMP TABLE blind_night AS
SELECT id, server, film, 'open' AS state, started_on, picker, host, deadline, channel, message
FROM night
UNION ALL
SELECT row_id, json_extract(before, '$.server'), json_extract(before, '$.film'), 'cancelled',
    json_extract(before, '$.started_on'), json_extract(before, '$.picker'),
    json_extract(before, '$.host'), json_extract(before, '$.deadline'),
    json_extract(before, '$.channel'), json_extract(before, '$.message')
FROM change_row WHERE table_name = 'night' AND before IS NOT NULL AND after IS NULL;

INSERT INTO kept_night
SELECT id, server, (SELECT coalesce(merged_into, id) FROM film WHERE id = blind_night.film), state,
    started_on, (SELECT coalesce(merged_into, id) FROM member WHERE id = picker), host,
    CAST(deadline AS INTEGER)
FROM blind_night;
INSERT INTO night_card
SELECT id, server, channel, message FROM blind_night WHERE channel IS NOT NULL;

UPDATE change_row SET
    before = iif(after IS NULL, json_object('state', 'open'),
                 json_object('picker', json_extract(before, '$.picker'))),
    after = iif(after IS NULL, json_object('state', 'cancelled'),
                json_object('picker', json_extract(after, '$.picker')))
WHERE table_name = 'night';

-- A film with a watch date, a picker or a sheet's score was a night.
CREATE TEMP TABLE past_night (film INTEGER PRIMARY KEY, id, server, watched_on, picker, in_use);
INSERT INTO past_night
SELECT id, id + coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'night'), 0),
    server, watched_on, picker, EXISTS (SELECT 1 FROM rating WHERE rating.film = film.id)
        OR EXISTS (SELECT 1 FROM watchlist WHERE watchlist.film = film.id AND watched_on IS NOT NULL)
FROM film
WHERE watched_on IS NOT NULL OR picker IS NOT NULL
    OR id IN (SELECT film FROM rating WHERE source = 'sheet')
    OR id IN (SELECT json_extract(before, '$.film') FROM change_row
              WHERE table_name = 'rating' AND json_extract(before, '$.source') = 'sheet');

INSERT INTO kept_night (id, server, film, state, watched_on, picker)
SELECT id, server, film, 'revealed', watched_on, picker FROM past_night WHERE in_use;

-- Buttons and the undo record hold the ids of earlier nights, which must not be used again.
DELETE FROM sqlite_sequence WHERE name = 'kept_night';
INSERT INTO sqlite_sequence
SELECT 'kept_night', coalesce((SELECT max(id) FROM past_night),
                              (SELECT seq FROM sqlite_sequence WHERE name = 'night'), 0);

DROP TABLE night;
ALTER TABLE kept_night RENAME TO night;
CREATE INDEX night_server ON night (server, state);
CREATE INDEX night_film ON night (film);
CREATE INDEX night_picker ON night (picker);
CREATE UNIQUE INDEX night_open_once ON night (film) WHERE state = 'open';
CREATE INDEX night_guess_member ON night_guess (member);

ALTER TABLE sealed RENAME COLUMN rated_on TO watched_on;
ALTER TABLE sealed ADD given_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE sealed ADD review TEXT NOT NULL DEFAULT '';
ALTER TABLE sealed ADD spoiler INTEGER NOT NULL DEFAULT 0;
CREATE INDEX sealed_member ON sealed (member);
UPDATE sealed SET given_at = max(0, coalesce(strftime('%s', watched_on) + 0, 0));
UPDATE change_row SET
    before = json_set(json_remove(before, '$.rated_on'),
                      '$.watched_on', json_extract(before, '$.rated_on')),
    after = json_set(json_remove(after, '$.rated_on'),
                     '$.watched_on', json_extract(after, '$.rated_on'))
WHERE table_name = 'sealed';

CREATE TRIGGER sealed_only_while_open BEFORE INSERT ON sealed
WHEN (SELECT state FROM night WHERE id = new.night) != 'open'
BEGIN SELECT RAISE(ABORT, 'the night is not open'); END;


-- Viewings ----------------------------------------------------------------------------------------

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


-- The undo record ---------------------------------------------------------------------------------

CREATE TEMP VIEW recorded_viewing AS
SELECT change, id, side, json_object(
    'id', id, 'server', server, 'member', member, 'film', film, 'night', night, 'score', score,
    'scale', scale, 'watched_on', rated_on, 'source', source, 'given_at', given_at,
    'revision', revision) AS row
FROM new_viewing;

UPDATE change_row SET
    table_name = 'viewing',
    before = (SELECT row FROM recorded_viewing AS new
              WHERE (new.change, new.id, side) = (change_row.change, row_id, 'before')),
    after = (SELECT row FROM recorded_viewing AS new
             WHERE (new.change, new.id, side) = (change_row.change, row_id, 'after'))
WHERE table_name = 'rating';

-- A deleted rating comes back with its guess.
UPDATE change_row SET before = json_patch(before, forecast.guesses)
FROM (
    SELECT member, film,
        json_object('guess', guess, 'low', low, 'high', high, 'average', average) AS guesses
    FROM forecast
    UNION ALL
    SELECT json_extract(before, '$.member'), json_extract(before, '$.film'),
        json_remove(before, '$.id')
    FROM change_row WHERE table_name = 'forecast' AND after IS NULL
) AS forecast
WHERE table_name = 'viewing' AND after IS NULL
    AND (forecast.member, forecast.film)
      = (json_extract(before, '$.member'), json_extract(before, '$.film'));
DELETE FROM change_row WHERE table_name = 'forecast';

-- The night of a film that was deleted or merged away comes back with the film.
INSERT INTO change_row
SELECT max(new.change), 'night', past_night.id, json_object(
    'id', past_night.id, 'server', past_night.server, 'film', film, 'state', 'revealed',
    'watched_on', watched_on, 'picker', picker), NULL
FROM past_night JOIN new_viewing AS new USING (film)
WHERE NOT in_use AND side = 'before' GROUP BY film;

-- A night goes with the change that brought all of its scores.
INSERT INTO change_row
SELECT new.change, 'night', new.night, NULL, json_object('id', new.night)
FROM new_viewing AS new JOIN change ON change.id = new.change
WHERE side = 'after' AND new.night IS NOT NULL AND managerial
    AND NOT EXISTS (SELECT 1 FROM new_viewing AS old
                    WHERE (old.change, old.id, old.side, old.night)
                        = (new.change, new.id, 'before', new.night))
GROUP BY new.change, new.night
HAVING count(*) >= (SELECT count(*) FROM viewing WHERE viewing.night = new.night)
ON CONFLICT DO NOTHING;

-- A date or picker that a change gave to a film is now its night's.
INSERT INTO change_row
SELECT change, 'night', past_night.id,
    json_object('watched_on', json_extract(before, '$.watched_on'),
                'picker', json_extract(before, '$.picker')),
    json_object('watched_on', json_extract(after, '$.watched_on'),
                'picker', json_extract(after, '$.picker'))
FROM change_row JOIN past_night ON film = row_id
WHERE table_name = 'film' AND in_use
    AND json_extract(before, '$.watched_on', '$.picker')
     != json_extract(after, '$.watched_on', '$.picker')
ON CONFLICT DO NOTHING;

UPDATE change_row SET before = json_remove(before, '$.watched_on', '$.picker'),
                      after = json_remove(after, '$.watched_on', '$.picker')
WHERE table_name = 'film';

DROP VIEW recorded_viewing;
DROP TABLE rating;
DROP TABLE forecast;
DROP INDEX film_picker;
ALTER TABLE film DROP COLUMN watched_on;
ALTER TABLE film DROP COLUMN picker;

-- A film's row outlives its viewings, so that they can be brought back.
CREATE VIEW film_in_use AS
SELECT * FROM film
WHERE EXISTS (SELECT 1 FROM viewing WHERE viewing.film = film.id)
   OR EXISTS (SELECT 1 FROM watchlist WHERE watchlist.film = film.id)
   OR EXISTS (SELECT 1 FROM night WHERE night.film = film.id AND state != 'cancelled');


-- Jobs --------------------------------------------------------------------------------------------

CREATE TABLE job (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    server INTEGER REFERENCES server ON DELETE CASCADE,  -- NULL for the bot's own chores
    night INTEGER REFERENCES night ON DELETE CASCADE,
    member INTEGER REFERENCES member ON DELETE CASCADE,
    detail TEXT NOT NULL DEFAULT '',
    due_at REAL NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX job_once
ON job (kind, coalesce(server, 0), coalesce(night, 0), coalesce(member, 0), detail);
CREATE INDEX job_due ON job (due_at);
CREATE INDEX job_night ON job (night) WHERE night IS NOT NULL;

INSERT INTO job (kind, server, night, due_at)
SELECT 'advance night', server, id, deadline FROM night WHERE state = 'open'
UNION ALL
SELECT 'redraw night', server, id, 0 FROM night WHERE state = 'open';
