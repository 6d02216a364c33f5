"""Panda3D: flattened static geometry, one-pixel edges, no lighting, and motion done by shaders."""

import math
from collections.abc import Callable

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d import core

from benchmarks.frames import contestant, scenes

_HEAD = """#version 330
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform float osg_FrameTime;
in vec4 p3d_Vertex, p3d_Color;
in vec3 p3d_Normal;
flat out vec4 shade;
"""
CRATE = f"""{_HEAD}void main() {{
    float angle = osg_FrameTime * {scenes.CRATE_SPIN}, c = cos(angle), s = sin(angle);
    vec3 corner = vec3(mat2(c, -s, s, c) * p3d_Normal.xy, p3d_Normal.z);
    shade = p3d_Color;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(p3d_Vertex.xyz + corner, 1);
}}"""
MOVER = f"""{_HEAD}in vec3 place;
void main() {{
    float angle = osg_FrameTime * {scenes.CRATE_SPIN}, c = cos(angle), s = sin(angle);
    vec3 corner = vec3(mat2(c, -s, s, c) * p3d_Vertex.xy, p3d_Vertex.z);
    shade = gl_InstanceID % 2 == 0 ? vec4(0.3, 1, 0.5, 1) : vec4(1, 0.3, 0.3, 1);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(place + corner, 1);
}}"""
PARTICLE = f"""{_HEAD}void main() {{
    float age = mod(osg_FrameTime - p3d_Color.r, {scenes.PARTICLE_LIFE});
    shade = vec4(0.5, 0.8, 1, 1);
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(p3d_Vertex.xyz + p3d_Normal * age, 1);
}}"""
FRAGMENT = "#version 330\nflat in vec4 shade;\nout vec4 pixel;\nvoid main() { pixel = shade; }"


def z_up(points) -> np.ndarray:
    return np.asarray(points, "f4")[..., [0, 2, 1]] * np.float32((1, -1, 1))


def geometry(kind, places, colours, offsets=0) -> core.GeomNode:
    array = core.GeomVertexArrayFormat()
    array.add_column("vertex", 3, core.Geom.NT_float32, core.Geom.C_point)
    array.add_column("normal", 3, core.Geom.NT_float32, core.Geom.C_vector)
    array.add_column("color", 4, core.Geom.NT_float32, core.Geom.C_color)
    rows = np.ones((len(places), 10), "f4")
    rows[:, :3], rows[:, 3:6], rows[:, 6:9] = z_up(places), offsets, colours
    data = core.GeomVertexData(
        "", core.GeomVertexFormat.register_format(array), core.Geom.UH_static
    )
    data.modify_array_handle(0).copy_data_from(rows)
    primitive, geom, node = kind(core.Geom.UH_static), core.Geom(data), core.GeomNode("")
    primitive.add_next_vertices(len(rows))
    geom.add_primitive(primitive)
    node.add_geom(geom, core.RenderState.make(core.ColorAttrib.make_vertex()))
    return node


def moved_by(shader: str, root: core.NodePath, nodes, reach: core.Vec3) -> core.NodePath:
    group = root.attach_new_node("")
    group.set_shader(core.Shader.make(core.Shader.SL_GLSL, shader, FRAGMENT))
    for node in nodes:
        low, high = group.attach_new_node(node).get_tight_bounds()
        node.set_bounds(core.BoundingBox(low - reach, high + reach))
        node.set_final(True)
    return group


def add_movers(root: core.NodePath, crates: np.ndarray) -> Callable[[int], None]:
    """Hardware instancing, with the places in a vertex array of their own."""
    formats = core.GeomVertexFormat()
    for name, divisor in ("vertex", 0), ("place", 1):
        array = core.GeomVertexArrayFormat(name, 3, core.Geom.NT_float32, core.Geom.C_point)
        array.set_divisor(divisor)
        formats.add_array(array)
    data = core.GeomVertexData(
        "", core.GeomVertexFormat.register_format(formats), core.Geom.UH_dynamic
    )
    movements = np.ascontiguousarray(z_up(scenes.movements(crates)))
    data.modify_array_handle(0).copy_data_from(z_up(scenes.crate_edges()).tobytes())
    data.modify_array_handle(1).copy_data_from(movements[0])
    lines, geom, node = core.GeomLines(core.Geom.UH_static), core.Geom(data), core.GeomNode("")
    lines.add_next_vertices(24)
    geom.add_primitive(lines)
    for bounded in geom, node:
        bounded.set_bounds(core.OmniBoundingVolume())
    node.add_geom(geom)
    node.set_final(True)
    path = root.attach_new_node(node)
    path.set_shader(core.Shader.make(core.Shader.SL_GLSL, MOVER, FRAGMENT))
    path.set_instance_count(len(crates))

    def move(frame: int) -> None:
        places = node.modify_geom(0).modify_vertex_data().modify_array_handle(1)
        places.copy_data_from(movements[frame % len(movements)])

    return move


def build(root: core.NodePath, name: str) -> Callable[[int], None] | None:
    """Returns what moves the crates, if they move."""
    corners, shades = map(np.array, zip(*scenes.faces(), strict=True))
    starts, ends, inks = map(np.array, zip(*scenes.lines(), strict=True))
    triangles = corners[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
    root.attach_new_node(geometry(core.GeomTriangles, triangles, shades.repeat(6, 0)))
    root.attach_new_node(
        geometry(core.GeomLines, np.hstack([starts, ends]).reshape(-1, 3), inks.repeat(2, 0))
    )
    root.flatten_strong()

    crates, origins, velocities, births = scenes.contents(name)
    edges = z_up(scenes.crate_edges().reshape(-1, 3))
    crate_nodes = (
        geometry(
            core.GeomLines,
            crates[some].repeat(24, 0),
            scenes.CRATE_COLOURS[some % 2].repeat(24, 0),
            np.tile(edges, (len(some), 1)),
        )
        for some in scenes.batches(crates)
    )
    particle_nodes = (
        geometry(core.GeomPoints, origins[some], births[some, None], z_up(velocities[some]))
        for some in scenes.batches(origins)
    )
    moved_by(
        PARTICLE, root, particle_nodes, core.Vec3(scenes.PARTICLE_DRIFT, scenes.PARTICLE_DRIFT, 1.2)
    ).set_render_mode_thickness(3)
    if name == "movers":
        return add_movers(root, crates)
    moved_by(CRATE, root, crate_nodes, core.Vec3(scenes.CRATE_WIDTH))
    return None


def main() -> None:
    args = contestant.arguments()
    settings = [
        "win-size {} {}".format(*args.size),
        "sync-video 0",
        "gl-finish 1",
        "audio-library-name null",
    ]
    settings += ["framebuffer-multisample 1", "multisamples 4"] * args.msaa
    core.load_prc_file_data("", "\n".join(settings))
    base, clock = ShowBase(), core.ClockObject.get_global_clock()
    if args.msaa:
        base.render.set_antialias(core.AntialiasAttrib.M_multisample)
    base.disable_mouse()
    base.set_background_color(*scenes.BACKGROUND, 1)
    base.camLens.set_min_fov(scenes.VERTICAL_FOV)
    base.camLens.set_near_far(0.05, 60)
    clock.set_mode(core.ClockObject.M_slave)
    move = build(base.render, args.scene)

    def draw(frame: int) -> None:
        (x, y, z), heading = scenes.walk(frame)
        clock.set_frame_time(frame / scenes.RATE)
        clock.set_frame_count(clock.get_frame_count() + 1)
        base.camera.set_pos_hpr(x, -z, y, -math.degrees(heading), 0, 0)
        if move:
            move(frame)
        base.task_mgr.step()

    def raise_window() -> None:
        base.win.request_properties(core.WindowProperties(foreground=True))

    contestant.compete(draw, raise_window, samples=base.win.get_fb_properties().multisamples)
    if args.picture:
        draw(contestant.PICTURE_AT)
        base.win.save_screenshot(core.Filename.from_os_specific(str(args.picture)))


if __name__ == "__main__":
    main()
