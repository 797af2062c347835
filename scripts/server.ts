export { startServer } from '../cli/server/launch.ts'
