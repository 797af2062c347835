-- The conversation of the request that is being worked on, as the AI SDK's messages.
CREATE TABLE turns (n INTEGER PRIMARY KEY AUTOINCREMENT, message BLOB NOT NULL);

-- One row: where the work stands, and what is remembered of earlier requests.
CREATE TABLE progress (state BLOB NOT NULL);
