-- Format 1. Two processes may run this at once, hence the transaction and IF NOT EXISTS.
BEGIN IMMEDIATE;

CREATE TABLE IF NOT EXISTS orders (
    id TEXT PRIMARY KEY,
    status TEXT NOT NULL
);
INSERT OR IGNORE INTO orders VALUES ('P7', 'aberto'), ('P8', 'aberto'), ('P9', 'aberto');

-- UNIQUE is the whole defence against repetition. Executions without a key are NULL, and all differ.
CREATE TABLE IF NOT EXISTS executions (
    id INTEGER PRIMARY KEY,
    key TEXT UNIQUE,
    action TEXT NOT NULL,
    order_id TEXT NOT NULL,
    previous_status TEXT,
    result TEXT
);

-- The fictional world. An effect can be undone before undo_until; NULL means at any time.
CREATE TABLE IF NOT EXISTS effects (
    execution INTEGER NOT NULL REFERENCES executions,
    name TEXT NOT NULL,
    undo_until REAL
);

CREATE TABLE IF NOT EXISTS confirmations (
    id INTEGER PRIMARY KEY,
    person TEXT NOT NULL,
    action TEXT NOT NULL,
    target TEXT NOT NULL,
    version TEXT NOT NULL,
    decision TEXT NOT NULL,
    used INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE IF NOT EXISTS audit (
    id INTEGER PRIMARY KEY,
    hour REAL NOT NULL,
    requested_by TEXT NOT NULL,
    executed_by TEXT NOT NULL,
    instruction TEXT NOT NULL,
    authorised_by TEXT NOT NULL,
    intent TEXT NOT NULL,
    action TEXT NOT NULL,
    order_id TEXT NOT NULL,
    parameters TEXT NOT NULL,
    key TEXT,
    status TEXT NOT NULL
);

-- A job has no progress counter: a step is done when its key is in executions.
CREATE TABLE IF NOT EXISTS jobs (
    id TEXT PRIMARY KEY,
    commands TEXT NOT NULL,
    reason TEXT NOT NULL DEFAULT 'interrompido'
);

PRAGMA application_id = 1096110671;  -- "AURO"
PRAGMA user_version = 1;
COMMIT;
