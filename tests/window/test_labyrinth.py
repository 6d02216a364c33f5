SMALL = ("--size", "320x240", "--mute")
HOOK = "xxxxx\nxscox\nxxxox\nxxxfx\nxxxxx\n"


def test_a_dropped_level_is_walked_with_keys_and_the_mouse(launch, desktop, tmp_path):
    (tmp_path / "é.txt").write_text(HOOK)
    game = launch(*SMALL)
    game.ask(f"drop({str(tmp_path / 'é.txt')!r})")
    game.until("page() == 'Playing' and sdl2.SDL_GetRelativeMouseMode()")
    desktop.xdotool("keydown", "w", "keydown", "space")
    game.until("game.tape.state.square == (3, 1)")
    desktop.xdotool("keyup", "space")
    while game.ask("game.controls.heading") < 30000:
        desktop.xdotool("mousemove_relative", 60, 0)
    game.until("bool(game.result)")
    desktop.xdotool("keyup", "w")
    game.until("not sdl2.SDL_GetRelativeMouseMode()")
    assert game.ask("game.result.board").startswith("é (")


def test_a_pad_walks_jumps_and_looks(launch, tmp_path):
    (tmp_path / "a.txt").write_text(HOOK)
    game = launch("play", "labyrinth", "--level", tmp_path / "a.txt", *SMALL)
    game.ask("pad.plug_in()")
    game.sees("Pad connected")
    game.ask("pad.axis('lefty', -1), pad.button('a', 1)")
    game.until("game.tape.state.square == (3, 1)")
    game.ask("pad.button('a', 0), pad.axis('rightx', 0.75)")
    game.until("bool(game.result)")
    assert game.ask("pad.rumbles")
