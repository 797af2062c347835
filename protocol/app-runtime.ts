/** What an app card can import, and the file of ours that has each. */
export const APP_MODULES = {
  react: 'react',
  'react-dom': 'react',
  'react-dom/client': 'react',
  'react/jsx-runtime': 'react',
  'lucide-react': 'lucide',
  recharts: 'recharts',
} as const

export const APP_RUNTIME_PATH = '/app-runtime'
