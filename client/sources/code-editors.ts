import { useLocalStorageState } from 'tldraw'

const byFileUrl =
  (scheme: string) =>
  (file: string, line: number): string =>
    `${scheme}://file/${file.split(/[\\/]/).filter(Boolean).map(encodeURIComponent).join('/')}:${line}`

/** The address that opens a file at a line, by the editor's name. */
export const CODE_EDITORS: Record<string, (file: string, line: number) => string> = {
  'VS Code': byFileUrl('vscode'),
  Cursor: byFileUrl('cursor'),
  Zed: byFileUrl('zed'),
  IntelliJ: (file, line) => `idea://open?file=${encodeURIComponent(file)}&line=${line}`,
}

export function useCodeEditor(): [string, (name: string) => void] {
  const [name, choose] = useLocalStorageState('drawroom-code-editor', 'VS Code')
  return [Object.hasOwn(CODE_EDITORS, name) ? name : 'VS Code', choose]
}
