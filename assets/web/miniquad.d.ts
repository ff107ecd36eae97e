// What miniquad's gl.js declares, and what its side of the program exports.

interface Program {
  memory: WebAssembly.Memory;
  main(): void;
  serve(): void;
  frame(): void;
  scrolls_at(x: number, y: number): number;
  resize(width: number, height: number): void;
  focus(hasFocus: boolean): void;
  mouse_move(x: number, y: number): void;
  mouse_down(x: number, y: number, button: number): void;
  mouse_up(x: number, y: number, button: number): void;
  mouse_wheel(x: number, y: number): void;
  key_down(key: number, modifiers: number, isRepeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(codePoint: number): void;
  allocate_vec_u8(length: number): number;
  on_clipboard_paste(pointer: number, length: number): void;
}

declare var wasm_exports: Program;
declare var wasm_memory: WebAssembly.Memory;
declare var importObject: { env: Record<string, Function> };
declare function resize(canvas: HTMLCanvasElement, tell: (width: number, height: number) => void): void;
declare function into_sapp_keycode(code: string): number | undefined;
