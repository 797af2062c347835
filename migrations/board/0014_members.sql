-- Whose agent it is. NULL until it first calls, and in local mode.
ALTER TABLE agents ADD COLUMN member TEXT;
ALTER TABLE agents ADD COLUMN member_name TEXT;
ALTER TABLE agents ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;
UPDATE agents SET member = 'owner', shared = name IN (SELECT name FROM fairies) WHERE seen_at IS NOT NULL;

-- The member on whose authority it directs an agent.
ALTER TABLE messages ADD COLUMN member TEXT;
ALTER TABLE tasks ADD COLUMN member TEXT;
ALTER TABLE areas ADD COLUMN member TEXT;
UPDATE areas SET member = 'owner';
