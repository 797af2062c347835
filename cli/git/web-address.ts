import { tryGit } from './run.ts'

/** The web page of a remote's files, without any credentials. It takes `https://`, `ssh://` and `git@host:path`. */
export function filesAddressOf(remote: string): string | undefined {
  const url = URL.parse(remote.replace(/^(?:[^@/]+@)?([^:/]{2,}):(?!\/\/)/, 'ssh://$1/'))
  if (!url?.hostname) return undefined
  const site = url.protocol.startsWith('http') ? url.origin : `https://${url.hostname}`
  const view = url.hostname === 'bitbucket.org' ? 'src' : url.hostname.includes('gitlab') ? '-/blob' : 'blob'
  return `${site}${url.pathname.replace(/(\.git)?\/*$/, '')}/${view}/HEAD/`
}

/** Where the project's root folder is on the web, by the remote `origin`. */
export function webAddressOf(root: string): string | undefined {
  const files = filesAddressOf(tryGit(root, 'config', '--get', 'remote.origin.url')?.[0] ?? '')
  return files && files + encodeURI(tryGit(root, 'rev-parse', '--show-prefix')?.[0] ?? '')
}
