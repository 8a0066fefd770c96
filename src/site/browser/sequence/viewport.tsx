import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useKey } from '../navigation.ts';
import { Icon } from '../parts/icon.tsx';

const [SMALLEST, LARGEST, NOTCH] = [0.4, 2.5, 1.2];
const DRAG_THRESHOLD = 5;

/** Dragging with the mouse pans. Touch and the keyboard scroll as they do anywhere. */
function startPan(down: PointerEvent & { currentTarget: HTMLElement }): void {
  const area = down.currentTarget;
  if (down.pointerType !== 'mouse' || down.button !== 0 || !(down.target as Element).closest('.diagram')) return;
  const { scrollLeft, scrollTop } = area;
  const drag = new AbortController();
  const follow = (move: PointerEvent): void => {
    const [x, y] = [move.clientX - down.clientX, move.clientY - down.clientY];
    // Capturing the pointer keeps the release from counting as a click on a step.
    if (Math.hypot(x, y) > DRAG_THRESHOLD) area.setPointerCapture(move.pointerId);
    if (area.hasPointerCapture(move.pointerId)) area.scrollTo(scrollLeft - x, scrollTop - y);
  };
  addEventListener('pointermove', follow, drag);
  addEventListener('pointerup', () => drag.abort(), drag);
}

function useZoom(area: RefObject<HTMLElement | null>): [number, (zoom: number) => void] {
  const [zoom, setZoom] = useState(1);
  const before = useRef(zoom);
  useLayoutEffect(() => {
    const growth = zoom / before.current;
    area.current?.scrollTo(area.current.scrollLeft * growth, area.current.scrollTop * growth);
    before.current = zoom;
  }, [zoom, area]);
  return [zoom, (wanted) => setZoom(Math.min(LARGEST, Math.max(SMALLEST, wanted)))];
}

/** Text wraps anew at each size, so sizes are tried rather than computed. */
function fittingZoom(area: HTMLElement): number {
  const { style } = area.firstElementChild as HTMLElement;
  const before = style.getPropertyValue('--zoom');
  let zoom = 1;
  for (; zoom > SMALLEST; zoom -= 0.05) {
    style.setProperty('--zoom', `${zoom}`);
    if (area.scrollHeight <= area.clientHeight && area.scrollWidth <= area.clientWidth) break;
  }
  style.setProperty('--zoom', before);
  return zoom;
}

export function Viewport({ children, footer }: { children: ComponentChildren; footer: ComponentChildren }): VNode {
  const area = useRef<HTMLElement>(null);
  const [zoom, zoomTo] = useZoom(area);
  useKey('+', () => zoomTo(zoom * NOTCH));
  useKey('-', () => zoomTo(zoom / NOTCH));
  useKey('0', () => zoomTo(1));
  const pinch = (event: WheelEvent): void => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomTo(zoom * NOTCH ** (-event.deltaY / 100));
  };
  return (
    <div class="stage">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it once it has the focus */}
      <section ref={area} class="viewport" aria-label="Diagram" tabIndex={0} onPointerDown={startPan} onWheel={pinch}>
        <div class="canvas" style={{ '--zoom': zoom }}>
          {children}
        </div>
      </section>
      <footer>
        {footer}
        <div class="zoom">
          <button type="button" class="icon-button" aria-label="Zoom out" onClick={() => zoomTo(zoom / NOTCH)}>
            <Icon name="minus" />
          </button>
          <button type="button" title="Reset the zoom" onClick={() => zoomTo(1)}>
            {Math.round(zoom * 100)}%
          </button>
          <button type="button" class="icon-button" aria-label="Zoom in" onClick={() => zoomTo(zoom * NOTCH)}>
            <Icon name="plus" />
          </button>
          <button type="button" onClick={() => area.current && zoomTo(fittingZoom(area.current))}>
            Fit
          </button>
        </div>
      </footer>
    </div>
  );
}
