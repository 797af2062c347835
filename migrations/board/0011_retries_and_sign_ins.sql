-- Diagrams that agents have just drawn with no name. `request` is a digest of who drew what, and where.
CREATE TABLE unnamed_diagrams (name TEXT PRIMARY KEY, request TEXT NOT NULL, at INTEGER NOT NULL);

-- JSON: the client, the tokens and where to refresh them, for an outside server that uses OAuth.
ALTER TABLE tool_servers ADD COLUMN oauth TEXT;

-- Outside servers whose owner has yet to come back from signing in.
CREATE TABLE tool_server_sign_ins (state TEXT PRIMARY KEY, sign_in TEXT NOT NULL, expires_at INTEGER NOT NULL);
