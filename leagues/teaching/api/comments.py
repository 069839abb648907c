from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from leagues.teaching import comments
from leagues.teaching.access import own_comment, taught_cell, taught_comment
from leagues.teaching.models.comments import LONGEST_COMMENT, Comment
from tablebots.accounts.visitors import signed_in
from tablebots.kit.api import validated


class CommentSerializer(serializers.ModelSerializer[Comment]):
    league = serializers.CharField(source="pupil.league.slug")
    author_name = serializers.CharField(allow_null=True, help_text="Null once they have left the league.")
    text = serializers.CharField(source="body")

    class Meta:
        model = Comment
        fields = ["id", "league", "mission", "author_name", "text", "made_at", "read_at"]


class NewCommentSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(allow_blank=True, help_text=f"At most {LONGEST_COMMENT} characters.")


class CellComments(ListAPIView[Comment]):
    """What was written to a pupil about a mission, oldest first. For organisers."""

    serializer_class = CommentSerializer
    queryset = Comment.objects.none()

    def get_queryset(self) -> QuerySet[Comment]:
        return comments.comments_on(*taught_cell(self.request, **self.kwargs))

    @extend_schema(summary="Write to a pupil", request=NewCommentSerializer, responses={201: CommentSerializer})
    def post(self, request: Request, slug: str, id: UUID, mission: str) -> Response:
        pupil, built_in = taught_cell(request, slug, id, mission)
        text = validated(NewCommentSerializer, request.data)["text"]
        comment = comments.write_comment(pupil=pupil, mission=built_in, author=signed_in(request), text=text)
        return Response(CommentSerializer(comment).data, status=201)


class OneComment(APIView):
    @extend_schema(summary="Delete a comment", responses={204: None})
    def delete(self, request: Request, slug: str, id: UUID) -> Response:
        comments.delete_comment(comment=taught_comment(request, slug, id))
        return Response(status=204)


class OwnComments(ListAPIView[Comment]):
    """What organisers have written to you, oldest first."""

    serializer_class = CommentSerializer
    queryset = Comment.objects.none()

    def get_queryset(self) -> QuerySet[Comment]:
        return comments.comments_to(signed_in(self.request))


class Read(APIView):
    @extend_schema(summary="Say that you have read a comment", request=None, responses=CommentSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        return Response(CommentSerializer(comments.mark_read(comment=own_comment(request, id))).data)


urlpatterns = [
    path("comments/", OwnComments.as_view(), name="own-comments"),
    path("comments/<uuid:id>/read/", Read.as_view(), name="read-comment"),
    path("leagues/<slug:slug>/comments/<uuid:id>/", OneComment.as_view(), name="comment"),
    path("leagues/<slug:slug>/progress/<uuid:id>/<slug:mission>/comments/", CellComments.as_view(), name="comments"),
]
