"""One module a room, each with its `ROOM`."""

from service.histories.rooms import (
    coinpoker,
    ggpoker,
    ignition,
    ohh,
    partypoker,
    poker888,
    pokernow,
    pokerstars,
    winamax,
    wpn,
)

ROOMS = {
    room.name: room
    for room in (
        pokerstars.ROOM,
        ggpoker.ROOM,
        winamax.ROOM,
        poker888.ROOM,
        wpn.ROOM,
        partypoker.ROOM,
        ignition.ROOM,
        coinpoker.ROOM,
        pokernow.ROOM,
        ohh.ROOM,
    )
}
