import { cloneElement, type ElementType, isValidElement, type ReactElement, type ReactNode } from 'react'

/** Replaces each element of one type in what a stock shape util has rendered. It does not look inside components. */
export function withElements<Props>(
  node: ReactNode,
  type: ElementType,
  replace: (element: ReactElement<Props>) => ReactNode,
): ReactNode {
  if (!isValidElement<{ children?: ReactNode }>(node)) return node
  if (node.type === type) return replace(node as ReactElement<Props>)
  if (node.props.children === undefined) return node
  const children = [node.props.children].flat(2) as ReactNode[]
  return cloneElement(node, undefined, ...children.map((child) => withElements(child, type, replace)))
}
