// Run from the repository's root, so that it covers the tests and examples too.
import { fileURLToPath } from 'node:url';
import js from '@eslint/js';
import typescript from 'typescript-eslint';

const NODE_GLOBALS = [
  'Buffer',
  'URL',
  'clearInterval',
  'clearTimeout',
  'console',
  'fetch',
  'process',
  'setInterval',
  'setTimeout',
];

export default typescript.config(
  { ignores: ['**/node_modules/', 'build/', 'build-*/', '**/generated/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { rules: { curly: 'error', eqeqeq: 'error' } },
  {
    files: ['**/*.{js,mjs}'],
    languageOptions: { globals: Object.fromEntries(NODE_GLOBALS.map((name) => [name, 'readonly'])) },
  },
  {
    files: ['tests/**/*.ts'],
    rules: { 'no-restricted-properties': ['error', { object: 't', property: 'after', message: 'Use atEnd, from support/ending.ts.' }] },
  },
  {
    files: ['client/web/src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: fileURLToPath(new URL('.', import.meta.url)) },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: "Users' text must stay text: build nodes with ui/dom.ts.",
        })),
      ],
    },
  },
);
