// A span or a context runs its function at once, and keeps none. What records the spans waits for nobody.
import { data } from 'toolflow/model';

type Run = (...args: unknown[]) => unknown;

const tracer = {
  startSpan: (): unknown => data(),
  startActiveSpan: (_name: string, second: Run, third?: Run, fourth?: Run): unknown =>
    (fourth ?? third ?? second)(data()),
};

export const trace = {
  ...data<object>(),
  getTracer: (): object => tracer,
};

export const context = {
  ...data<object>(),
  with: (_context: unknown, run: Run, self?: unknown, ...args: unknown[]): unknown => run.call(self, ...args),
  bind: (_context: unknown, target: unknown): unknown => target,
};
