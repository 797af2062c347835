export const linesOf = (text: string): string[] => text.replace(/\n$/, '').split('\n')
