/** The functions of `crates/emberwake-web`, which documents them. One that returns 0 may have been refused. */
export interface Exports {
  __heap_base: WebAssembly.Global;
  start(): number;
  reserve_bytes(length: number): number;
  make_picture(width: number, height: number): number;
  free_picture(picture: number): void;

  push_null(): void;
  push_bool(flag: boolean): void;
  push_number(value: number): void;
  push_text(length: number): void;
  push_list(count: number): void;
  push_object(count: number): void;

  read_draft(warns: boolean): number;
  is_draft_3d(): number;
  removes_itself(node: number): number;
  supply_picture(picture: number): void;
  supply_shader(): number;
  make_effect(): number;
  make_layer(): number;
  make_instance(node: number, seed: number): number;
  reset(node: number): number;
  free_node(node: number): void;

  update(node: number, millis: number): number;
  place(node: number, x: number, y: number, z: number, jumps: boolean): void;
  place_by_matrix(node: number, jumps: boolean): void;
  set_opacity(node: number, opacity: number): void;
  set_tint(node: number, rgb: number): void;
  read_color(): number;
  set_blend_mode(node: number): void;
  set_parameter(node: number): number;
  stop(node: number): void;
  count(node: number): number;
  list_particles(node: number): void;
  list_events(node: number): void;

  stream(node: number, millis: number): void;
  is_streaming(node: number): number;
  burst(node: number, count: number): number;
  aim(node: number, angle: number, elevation: number): number;
  attach_frame(node: number): void;
  move_frame(node: number): void;
  detach_frame(node: number, isLocal: boolean): void;

  add_point(node: number, x: number, y: number, z: number): void;
  clear(node: number): void;
  set_width(node: number, width: number): void;
  find_middle(node: number): number;

  seek(node: number, millis: number): void;
  set_time_scale(node: number, scale: number): void;
  set_quality(node: number, quality: number): void;

  make_gpu(): number;
  free_gpu(gpu: number): void;
  draw_on_gpu(gpu: number, camera: number, width: number, height: number, largestSide: number): void;
  draw_on_canvas(camera: number, width: number, height: number): void;
}

/** The second download. */
export interface SoftwareExports {
  draw_in_software: Exports["draw_on_canvas"];
}
