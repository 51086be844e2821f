-- Format 2 is every file that starts with 002, run in order as one transaction.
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
