"""The game's icon: a gem between two pillars."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter

SIDE = 1024
NIGHT, DUSK, NEON, GEM = "#060918", "#41248C", "#5CD6FF", "#FFEC6E"


def draw_icon() -> Image.Image:
    sky = Image.linear_gradient("L").resize((SIDE, SIDE))
    ground = Image.composite(
        Image.new("RGB", sky.size, DUSK), Image.new("RGB", sky.size, NIGHT), sky
    )
    lights = Image.new("RGB", sky.size)
    pen = ImageDraw.Draw(lights)
    for side in (-1, 1):
        near, far = (SIDE / 2 + side * offset for offset in (430, 270))
        corners = [(near, 130), (far, 290), (far, 770), (near, 900)]
        pen.line([*corners, *corners[:2]], NEON, 34, joint="curve")
    pen.polygon([(512, 300), (712, 680), (312, 680)], GEM)
    pen.polygon([(512, 300), (712, 680), (560, 680)], "#E0A828")
    glow = lights.filter(ImageFilter.GaussianBlur(45))
    icon, mask = ImageChops.add(ImageChops.screen(ground, glow), lights), Image.new("L", sky.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, SIDE - 1, SIDE - 1), 200, 255)
    icon.putalpha(mask)
    return icon.resize((256, 256), Image.Resampling.LANCZOS)
