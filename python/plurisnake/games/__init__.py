"""What Python knows of each game, by the game's name. No other package tells the games apart.

>>> GAMES["wipeout"].title
'Tile Wipeout'
"""

from plurisnake.games import snake, wipeout

GAMES = {game.name: game for game in (wipeout.GAME, snake.GAME)}
