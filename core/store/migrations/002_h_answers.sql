-- What a member said of a film that the bot offered. It does not make the film one of the server's.
CREATE TABLE answer (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES server ON DELETE CASCADE,
    member INTEGER NOT NULL REFERENCES member ON DELETE CASCADE,
    film INTEGER NOT NULL REFERENCES film ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('not for me', 'not seen')),
    UNIQUE (film, member, kind)
);
CREATE INDEX answer_member ON answer (member);
CREATE INDEX answer_server ON answer (server);
