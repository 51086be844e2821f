-- Pending undos, in the terms of the new tables.

CREATE TEMP VIEW recorded_viewing AS
SELECT change, id, side, json_object(
    'id', id, 'server', server, 'member', member, 'film', film, 'night', night, 'score', score,
    'scale', scale, 'watched_on', rated_on, 'source', source, 'given_at', given_at,
    'revision', revision) AS row
FROM new_viewing;

-- `+` drops a column's type, which would keep SQLite from using the index of the untyped table.
UPDATE change_row SET
    table_name = 'viewing',
    before = (SELECT row FROM recorded_viewing AS new
              WHERE (new.change, new.id, side) = (+change_row.change, +row_id, 'before')),
    after = (SELECT row FROM recorded_viewing AS new
             WHERE (new.change, new.id, side) = (+change_row.change, +row_id, 'after'))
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
