-- When a person last stopped or ended the agent, or its team's lead. Work that began earlier may write nothing.
ALTER TABLE agents ADD COLUMN halted_at INTEGER NOT NULL DEFAULT 0;

-- Why a person answered as they did.
ALTER TABLE asks ADD COLUMN reason TEXT;

-- The tokens that the provider read from its cache today.
ALTER TABLE model_usage ADD COLUMN cached INTEGER NOT NULL DEFAULT 0;

-- The part of a message that people are shown, if its text also has our instructions for the agent.
ALTER TABLE messages ADD COLUMN words TEXT;

UPDATE messages SET kind = 'makeReal', words = substr(text, instr(text || char(10), char(10)) + 1)
WHERE text GLOB 'Make real: *"text" of the html card *' AND kind IS NULL;

UPDATE messages SET kind = 'refresh', words = ''
WHERE text GLOB 'Refresh this: check whether it still holds*' AND kind IS NULL;

UPDATE messages SET kind = 'import', words = ''
WHERE text GLOB 'Please import "*": claim task t* first. *' AND kind IS NULL;

-- The task that a message gives to its agent, which fails if the message does.
ALTER TABLE messages ADD COLUMN task TEXT;

-- Set by End, until the agent reads the board or its inbox.
ALTER TABLE agents ADD COLUMN must_read INTEGER NOT NULL DEFAULT 0;

-- Of a fairy's copy of a message: 1 if it set the fairy to work, and 0 if the fairy only overheard it.
ALTER TABLE deliveries ADD COLUMN taken INTEGER;
