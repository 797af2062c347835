export { CommentableLines as View } from '../view/line-comments.tsx'
