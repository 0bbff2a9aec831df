from django.contrib.auth.models import Group
from django.db import connection
from django.http import HttpResponse, JsonResponse
from django_filters.rest_framework import DjangoFilterBackend
from rest_framework import (
    generics,
    pagination,
    parsers,
    permissions,
    renderers,
    serializers,
    throttling,
    viewsets,
)
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api import games
from games.api.endpoint import Endpoint, StrictEndpoint, operation
from games.api.game_state import GameSerializer
from games.models import Round
from games.models.saving import keys
from games.refusals import Refusal
from noughts_api.http.parsing import LenientParser
from noughts_api.http.serializers import InputSerializer, OutputSerializer


class WhoAmI(APIView):
    def get(self, request):
        return Response({"id": request.user.pk, "known": request.user.is_authenticated})


class Undeclared(WhoAmI, Endpoint):
    pass


class OpenToAll(Undeclared):
    permission_classes = [permissions.AllowAny]


class StaffOnly(WhoAmI):
    permission_classes = [permissions.IsAdminUser]


class OnceADay(throttling.UserRateThrottle):
    rate = "1/day"


class Throttled(WhoAmI):
    throttle_classes = [OnceADay]


class RoundSerializer(serializers.ModelSerializer):
    class Meta:
        model = Round
        fields = ["id", "winner"]


class OneAtATime(pagination.PageNumberPagination):
    page_size = 1


class Rounds(viewsets.ReadOnlyModelViewSet):
    queryset = Round.objects.order_by("id")
    serializer_class = RoundSerializer


class PagedRounds(StrictEndpoint, generics.ListAPIView):
    queryset = Round.objects.order_by("id")
    serializer_class = RoundSerializer
    pagination_class = OneAtATime
    filter_backends = [DjangoFilterBackend]
    filterset_fields = ["mode"]

    @operation("pagedRounds", "", answer=RoundSerializer(many=True))
    def get(self, request):
        return self.list(request)


class PagedByHand(Endpoint):
    @operation("pagedByHand", "", answer=RoundSerializer(many=True))
    def get(self, request):
        return self.respond(OneAtATime().paginate_queryset(Round.objects.order_by("id"), request))


class ItemRequest(InputSerializer):
    name = serializers.CharField()

    def validate_name(self, name):
        return f"{name} of {self.context['request'].user.name}"


class BasketRequest(InputSerializer):
    items = ItemRequest(many=True, required=False)
    note = serializers.CharField(allow_null=True, required=False)
    picture = serializers.FileField(required=False)


class BasketQuery(InputSerializer):
    tag = serializers.ListField(child=serializers.CharField(), required=False)


class BasketSerializer(OutputSerializer):
    given = serializers.SerializerMethodField()
    owner = serializers.SerializerMethodField()

    def get_given(self, basket) -> dict:
        return basket | ({"picture": basket["picture"].size} if "picture" in basket else {})

    def get_owner(self, basket) -> str:
        return self.context["request"].user.name


class WordsParser(parsers.BaseParser):
    media_type = "text/x-words"

    def parse(self, stream, media_type=None, parser_context=None):
        return {"items": [{"name": word} for word in stream.read().decode().split()]}


class OwnerRenderer(renderers.BaseRenderer):
    media_type = "text/plain"
    format = "txt"

    def render(self, data, accepted_media_type=None, renderer_context=None):
        return data["owner"]


class Basket(Endpoint):
    parser_classes = [LenientParser, WordsParser]
    renderer_classes = [renderers.JSONRenderer, OwnerRenderer]

    @operation("basket", "", body=BasketRequest, query=BasketQuery, answer=BasketSerializer)
    def post(self, request):
        return self.respond(self.input)


class Reverse(APIView):
    def post(self, request):
        return Response(request.data[::-1])


class Closed(Endpoint):
    @operation("closed", "", answer=None, refusals=["closed_today"])
    def get(self, request):
        raise Refusal("closed_today", "Come back tomorrow.")


class Typo(APIView):
    def get(self, request):
        connection.cursor().execute(request.GET["sql"])


class OwnPermission(Endpoint):
    permission_classes = [permissions.AllowAny]

    @operation("ownPermission", "", answer=None, status=204)
    def get(self, request):
        return self.respond()


class ClubSerializer(serializers.ModelSerializer):
    """A group stands for a developer's own model, and its name is unique."""

    class Meta:
        model = Group
        fields = ["id", "name"]


class Clubs(StrictEndpoint):
    @operation("createClub", "Found a club", body=ClubSerializer, answer=ClubSerializer, status=201)
    def post(self, request):
        club = Group.objects.create(**self.input)
        if club.name == "raise":
            raise Refusal("no_clubs", "Not today.")
        if club.name == "return":
            return Response(status=409)
        if club.name == "quiet":
            return HttpResponse(status=204)
        assert club.name != "crash"
        return self.respond(club, Location=f"/clubs/{club.id}")


class LooseClubs(Endpoint):
    @operation("createLooseClub", "Found a club", answer=ClubSerializer)
    def post(self, request):
        club = Group.objects.create(name=request.data["name"])
        return HttpResponse("Text") if club.name == "text" else JsonResponse({"id": club.id})


class ForgetfulClubs(StrictEndpoint):
    @operation("createForgetfulClub", "Found a club", answer=ClubSerializer, own_transaction=True)
    def post(self, request):
        with keys.atomic():
            return self.respond(Group.objects.create())


class PracticeGameSerializer(GameSerializer):
    pass


class PracticeGames(games.Games):
    http_method_names = ["post"]

    @operation("createPracticeGame", "Practise", answer=PracticeGameSerializer, status=201)
    def post(self, request):
        self.input = {"difficulty": "easy"}
        return super().post(request)
