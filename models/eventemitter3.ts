export { EventEmitter, EventEmitter as default } from 'node:events';
