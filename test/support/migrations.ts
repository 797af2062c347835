const dropTables = (...tables) => tables.map((table) => `DROP TABLE ${table}`)
const dropColumn = (table, column) => `ALTER TABLE ${table} DROP COLUMN ${column}`

/** What takes back each of a board's later migrations. A new migration needs an entry. */
const REVERSALS = {
  4: [...dropTables('card_comments', 'card_states'), 'DROP INDEX messages_by_reply'],
  5: dropTables('fairies', 'fairy_lines', 'model_usage', 'areas', 'zone_entries', 'zone_chain'),
  6: dropTables('team_tasks', 'tool_servers', 'flow_runs'),
  7: [...dropTables('indexed', 'card_reads', 'tours', 'presenting'), dropColumn('about', 'indexed_clock')],
  8: [dropColumn('tasks', 'brief'), 'ALTER TABLE team_tasks ADD COLUMN brief TEXT'],
  9: [
    ...['messages', 'areas', 'zone_entries'].map((table) => dropColumn(table, 'link')),
    dropColumn('fairy_lines', 'at'),
    dropColumn('fairies', 'removed_at'),
  ],
  10: [dropColumn('messages', 'kind'), dropColumn('messages', 'members')],
  11: [...dropTables('unnamed_diagrams', 'tool_server_sign_ins'), dropColumn('tool_servers', 'oauth')],
  12: [
    dropColumn('agents', 'halted_at'),
    dropColumn('asks', 'reason'),
    dropColumn('model_usage', 'cached'),
    dropColumn('messages', 'words'),
    dropColumn('messages', 'task'),
    dropColumn('agents', 'must_read'),
    dropColumn('deliveries', 'taken'),
  ],
  13: [
    ...dropTables('sources', 'kept_pictures'),
    dropColumn('about', 'repository'),
    dropColumn('card_comments', 'replies'),
  ],
  14: [
    ...['agents', 'messages', 'tasks', 'areas'].map((table) => dropColumn(table, 'member')),
    ...['member_name', 'shared'].map((column) => dropColumn('agents', column)),
  ],

  15: [
    ...dropTables('threads', 'comments', 'comment_messages', 'unread_mentions', 'readers'),
    'CREATE TABLE card_comments (n INTEGER PRIMARY KEY, shape, path, line INTEGER, side, code, text, author, message INTEGER, replies)',
  ],
  16: [
    dropColumn('card_states', 'author'),
    dropColumn('card_states', 'error'),
    dropColumn('about', 'policy'),
    dropColumn('agents', 'policy_read'),
  ],
  17: dropTables('gesture_buffer'),
  18: dropTables('text_revisions', 'journal_bases', 'unused_uploads'),
}

/** Leaves a board's tables as they were after migration `last`. The board migrates again once it is evicted. */
export async function revertMigrationsAfter(board, last: number) {
  for (const [number, statements] of Object.entries(REVERSALS).toReversed())
    if (Number(number) > last) for (const statement of statements) await board.sql(statement)
  await board.sql('DELETE FROM migrations WHERE number > ?', last)
}
