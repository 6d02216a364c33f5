def test_a_pads_trigger_is_analogue_and_a_bump_rumbles_it(launch, tmp_path):
    (tmp_path / "a.txt").write_text("soo\nxxo\nxxf")
    game = launch("play", "hover", "--level", tmp_path / "a.txt", "--size", "320x240", "--mute")
    game.ask("pad.plug_in()")
    game.sees("Pad connected")
    game.ask("pad.axis('righttrigger', -0.2)")
    assert 35 < game.until("game.tape.state.thrust") < 60
    game.until("game.tape.state.bumps")
    game.until("pad.rumbles")
