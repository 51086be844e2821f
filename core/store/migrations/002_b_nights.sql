-- Nights are kept, and a film's watch date and picker become a night.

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

-- A film with a watch date, a picker or a sheet's score was a night. A sheet with a row for each
-- score dated the scores, and not the film.
CREATE TEMP TABLE past_night (film INTEGER PRIMARY KEY, id, server, watched_on, picker, in_use);
INSERT INTO past_night
SELECT id, id + coalesce((SELECT seq FROM sqlite_sequence WHERE name = 'night'), 0),
    server,
    coalesce(watched_on,
             (SELECT min(rated_on) FROM rating WHERE rating.film = film.id AND source = 'sheet')),
    picker, EXISTS (SELECT 1 FROM rating WHERE rating.film = film.id)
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
