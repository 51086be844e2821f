-- A file whose reading was corrected, known again by its first titles. A club's has no account.
CREATE TABLE corrected_file (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    account INTEGER,
    kind TEXT NOT NULL,
    titles TEXT NOT NULL
);
CREATE INDEX corrected_file_server ON corrected_file (server);

-- `member` is whoever `what` names, as in "column:Ada's score", so that it goes when they do.
CREATE TABLE correction (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    file INTEGER NOT NULL REFERENCES corrected_file ON DELETE CASCADE,
    member INTEGER REFERENCES member ON DELETE CASCADE,
    what TEXT NOT NULL,
    how TEXT NOT NULL
);
CREATE INDEX correction_file ON correction (file);
CREATE INDEX correction_member ON correction (member);
