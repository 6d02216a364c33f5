"""A small OpenGL engine. docs/engine.md describes these names, and all others are internal."""

from engine import shapes
from engine.app import App, Label
from engine.audio.synth import Sound
from engine.colour import Colour
from engine.frame import View
from engine.launch import run, screenshot
from engine.scene.camera import Camera
from engine.scene.mesh import MeshBuilder, Pen
from engine.scene.node import Node
from engine.scene.particles import Particles
from engine.scene.scene import Light, Scene

__all__ = [
    "App",
    "Camera",
    "Colour",
    "Label",
    "Light",
    "MeshBuilder",
    "Node",
    "Particles",
    "Pen",
    "Scene",
    "Sound",
    "View",
    "run",
    "screenshot",
    "shapes",
]
