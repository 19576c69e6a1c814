/** Making elements. Strings become text nodes, so nothing that a player wrote is ever parsed as markup. */
import type { Rgb } from '../../body/src/rules/colours.ts'

type Child = Node | string | false | undefined

export function h<T extends keyof HTMLElementTagNameMap>(
  tag: T,
  className = '',
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  const element = document.createElement(tag)
  if (className) element.className = className
  element.append(...children.filter((child) => child !== false && child !== undefined))
  return element
}

export function button(label: string, title: string, onClick: () => void, className = ''): HTMLButtonElement {
  return Object.assign(h('button', className, label), { type: 'button', title, onclick: onClick })
}

export const press = (element: HTMLElement, on: boolean): void => element.setAttribute('aria-pressed', String(on))

export function find(selector: string): HTMLElement {
  const element = document.querySelector<HTMLElement>(selector)
  if (!element) throw new Error(`The page has no ${selector}.`)
  return element
}

export function canvas(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(h('canvas'), { width, height }).getContext('2d')
  if (!context) throw new Error('This browser cannot draw on a canvas.')
  return context
}

/** Runs at a bare key press, unless the person is typing. */
export function onKey(listener: (key: string) => void): void {
  addEventListener('keydown', ({ key, target, ctrlKey, metaKey, altKey }) => {
    if (!(target instanceof HTMLInputElement || ctrlKey || metaKey || altKey)) listener(key.toLowerCase())
  })
}

export const css = (colour: Rgb, shade = 1): string => `rgb(${colour.map((part) => Math.round(part * shade)).join()})`
export const words = (name: string): string => name.replaceAll('_', ' ')
export const clockTime = (t: number): string => new Date(t).toTimeString().slice(0, 8)
