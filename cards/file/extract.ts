import { getDocumentProxy } from 'unpdf'
import { LIMITS } from '../../protocol/limits.ts'
import { Problem } from '../../protocol/problem.ts'

/** A PDF's text, its number of pages, and its first page's height as a part of its width. */
export async function readPdf(bytes: Uint8Array): Promise<{ text: string; pages: number; ratio: number }> {
  try {
    const pdf = await getDocumentProxy(bytes, { verbosity: 0 })
    try {
      const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 })
      let text = ''
      let n = 1
      for (; n <= Math.min(pdf.numPages, LIMITS.pdfPages) && text.length < LIMITS.cardLength / 2; n++) {
        const { items } = await (await pdf.getPage(n)).getTextContent()
        const words = items
          .map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : ''))
          .join('')
        if (words.trim()) text += `[page ${n}]\n${words.trim().slice(0, LIMITS.cardLength / 4)}\n`
      }
      if (n <= pdf.numPages) text += `[Pages ${n} to ${pdf.numPages} are only in the file.]\n`
      return { text, pages: pdf.numPages, ratio: height / width }
    } finally {
      await pdf.loadingTask.destroy()
    }
  } catch (error) {
    const isLocked = (error as Error).name === 'PasswordException'
    throw new Problem('bad_input', isLocked ? 'the PDF needs a password' : 'the PDF is damaged or cut short')
  }
}
