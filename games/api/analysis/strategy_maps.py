from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from games.api import types
from games.api.analysis import AnalysisEndpoint, analysis, drawing
from games.engine.board import Mark
from games.engine.opponents import DIFFICULTIES
from noughts_api import gates
from noughts_api.http.fields import OpenChoice
from noughts_api.http.serializers import InputSerializer

SVG = "image/svg+xml"
# This is offered too, because some SDK generators know no image type.
BYTES = "application/octet-stream"


class MapPath(InputSerializer):
    mark = types.mark()


class MapQuery(InputSerializer):
    difficulty = OpenChoice("DifficultyName", list(DIFFICULTIES), default="master")


class StrategyMap(AnalysisEndpoint):
    @analysis(
        "getStrategyMap",
        "Draw a whole strategy",
        parameters=[OpenApiParameter("mark", {"$ref": "#/components/schemas/Mark"}, "path")],
        query=MapQuery,
        answer=OpenApiTypes.BINARY,
        media_types=[SVG, BYTES],
        refusals=["not_found"],
    )
    def get(self, request: Request, mark: str) -> HttpResponse:
        """Draws a classic difficulty's reply to every move, as one SVG picture. The strategy's move
        is red. Inside each square that the opponent could take next is a smaller board, which
        shows the strategy's reply. If the strategy could choose between squares, the picture shows
        the one with the lowest number."""
        side = Mark(self.validate(MapPath, {"mark": mark})["mark"])
        label = BYTES if request.META.get("HTTP_ACCEPT") == BYTES else SVG
        with gates.DOCUMENTS.turn():
            picture = drawing.draw(self.input["difficulty"], side)
        return HttpResponse(picture, content_type=label, headers={"Vary": "Accept"})
