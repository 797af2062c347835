-- Of an app card: the agent that wrote its present text, and the first error that a browser met in that.
ALTER TABLE card_states ADD COLUMN author TEXT;
ALTER TABLE card_states ADD COLUMN error TEXT;

ALTER TABLE about ADD COLUMN policy TEXT NOT NULL DEFAULT '';
-- A fingerprint of the policy that scene last gave it.
ALTER TABLE agents ADD COLUMN policy_read TEXT;
