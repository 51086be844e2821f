-- Whatever is to happen later.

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
