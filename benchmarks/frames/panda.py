"""The hall in Panda3D: flattened static geometry, one-pixel edges, no lighting, no MSAA."""

import math
from itertools import product

from direct.showbase.ShowBase import ShowBase
from panda3d import core

from benchmarks import hall

PARTICLE_VERTEX = f"""#version 330
uniform mat4 p3d_ModelViewProjectionMatrix;
uniform float seconds;
in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec2 p3d_MultiTexCoord0;
void main() {{
    float age = mod(seconds - p3d_MultiTexCoord0.x, {hall.PARTICLE_LIFE});
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(p3d_Vertex.xyz + p3d_Normal * age, 1);
}}"""
PARTICLE_FRAGMENT = """#version 330
out vec4 colour;
void main() { colour = vec4(0.5, 0.8, 1, 1); }"""

Point = tuple[float, float, float]


def z_up(x: float, y: float, z: float) -> Point:
    return x, -z, y


def add_face(parent: core.NodePath, corners: list[Point], colour: Point) -> None:
    card = core.CardMaker("face")
    card.set_frame(*(core.Point3(*z_up(*corner)) for corner in corners))
    card.set_color(*colour, 1)
    card.set_has_normals(False)
    card.set_has_uvs(False)
    parent.attach_new_node(card.generate())


def add_line(lines: core.LineSegs, start: Point, end: Point) -> None:
    lines.move_to(*z_up(*start))
    lines.draw_to(*z_up(*end))


def add_sides(
    faces: core.NodePath, lines: core.LineSegs, ring: list[tuple[float, float]], height: float
) -> None:
    for index, (x0, z0) in enumerate(ring):
        x1, z1 = ring[(index + 1) % len(ring)]
        corners = [(x0, 0.0, z0), (x1, 0.0, z1), (x1, height, z1), (x0, height, z0)]
        add_face(faces, corners, (0.05, 0.09, 0.2) if index % 2 else (0.08, 0.14, 0.3))
        for edge in range(3):
            add_line(lines, corners[edge], corners[edge + 1])


def build_hall(root: core.NodePath) -> None:
    static = root.attach_new_node("hall")
    faces = static.attach_new_node("faces")
    faces.set_depth_offset(-1)
    lines = core.LineSegs()
    lines.set_color(0.3, 0.85, 1, 1)
    half = hall.PILLAR_WIDTH / 2
    square = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
    for x, z in hall.PILLARS:
        ring = [(x + dx * half, z + dz * half) for dx, dz in square]
        add_sides(faces, lines, ring, hall.PILLAR_HEIGHT)
    near, far = 0.5, hall.SIZE - 1.5
    outline = [(near, near), (far, near), (far, far), (near, far)]
    add_sides(faces, lines, outline, hall.WALL_HEIGHT)
    add_face(faces, [(x, 0, z) for x, z in reversed(outline)], (0.02, 0.03, 0.08))
    lines.set_color(0.1, 0.2, 0.45, 1)
    for step in range(1, hall.SIZE - 2):
        add_line(lines, (near + step, 0.002, near), (near + step, 0.002, far))
        add_line(lines, (near, 0.002, near + step), (far, 0.002, near + step))
    static.attach_new_node(lines.create())
    static.flatten_strong()


def build_crates(root: core.NodePath) -> list[core.NodePath]:
    half = hall.CRATE_WIDTH / 2
    lines = core.LineSegs()
    for a, b in product((-half, half), repeat=2):
        add_line(lines, (-half, a, b), (half, a, b))
        add_line(lines, (a, -half, b), (a, half, b))
        add_line(lines, (a, b, -half), (a, b, half))
    model = core.NodePath(lines.create())
    crates = []
    for index, (x, z) in enumerate(hall.CRATES):
        crate = root.attach_new_node("crate")
        model.instance_to(crate)
        crate.set_pos(*z_up(x, hall.CRATE_HEIGHT, z))
        crate.set_color_scale((1, 0.3, 0.3, 1) if index % 2 else (0.3, 1, 0.5, 1))
        crates.append(crate)
    return crates


def build_particles(root: core.NodePath) -> core.NodePath:
    data = core.GeomVertexData("particles", core.GeomVertexFormat.get_v3n3t2(), core.Geom.UH_static)
    writers = [core.GeomVertexWriter(data, name) for name in ("vertex", "normal", "texcoord")]
    for start, velocity, born in zip(*hall.particles(), strict=True):
        writers[0].add_data3(*z_up(*start))
        writers[1].add_data3(*z_up(*velocity))
        writers[2].add_data2(born, 0)
    points = core.GeomPoints(core.Geom.UH_static)
    points.add_next_vertices(hall.PARTICLES)
    geom = core.Geom(data)
    geom.add_primitive(points)
    node = core.GeomNode("particles")
    node.add_geom(geom)
    path = root.attach_new_node(node)
    path.set_render_mode_thickness(3)
    path.set_shader(core.Shader.make(core.Shader.SL_GLSL, PARTICLE_VERTEX, PARTICLE_FRAGMENT))
    return path


def main() -> None:
    args = hall.arguments()
    width, height = args.size
    settings = f"win-size {width} {height}\nsync-video 0\ngl-finish 1\naudio-library-name null"
    core.load_prc_file_data("", settings)
    base = ShowBase()
    base.disable_mouse()
    base.set_background_color(0.01, 0.02, 0.05, 1)
    base.camLens.set_min_fov(hall.VERTICAL_FOV)
    base.camLens.set_near_far(0.05, 60)
    base.camera.set_pos(*z_up(*hall.EYE))
    build_hall(base.render)
    crates = build_crates(base.render)
    particles = build_particles(base.render)

    def draw(seconds: float, turned: float) -> None:
        base.camera.set_h(-360 * turned)
        for crate in crates:
            crate.set_h(math.degrees(seconds * hall.CRATE_SPIN))
        particles.set_shader_input("seconds", seconds)
        base.task_mgr.step()

    hall.report(draw, args.frames, base.win.get_gsg().get_driver_renderer())
    if args.picture:
        for _ in range(2):
            draw(1.0, hall.PICTURE_AT)
        base.win.save_screenshot(core.Filename.from_os_specific(str(args.picture)))


if __name__ == "__main__":
    main()
