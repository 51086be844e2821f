-- Films whose Wikipedia poster a manager found to be wrong.
CREATE TABLE dropped_poster (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    imdb_id INTEGER NOT NULL,
    UNIQUE (server, imdb_id)
);
