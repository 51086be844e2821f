"""Pictures as plain data. Each is drawn large, to be read at a phone's width."""

from bot.charts.art import Art, Cover, Face
from bot.charts.biases import Bias, Biases
from bot.charts.canvas import Chart, Score, encode, extension
from bot.charts.grid import Cell, Grid
from bot.charts.plots import Histogram, Scatter
from bot.charts.recap import Award, RecapPage, Total
from bot.charts.reveal import Reveal, Vote
from bot.charts.wall import Hung, Wall

__all__ = [
    "Art",
    "Award",
    "Bias",
    "Biases",
    "Cell",
    "Chart",
    "Cover",
    "Face",
    "Grid",
    "Histogram",
    "Hung",
    "RecapPage",
    "Reveal",
    "Scatter",
    "Score",
    "Total",
    "Vote",
    "Wall",
    "encode",
    "extension",
]
