"""Chats and projects. A message is sent through the streaming endpoint `chat`."""

from dataclasses import asdict, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, StringConstraints

from assistant.chats import editing, history, open_chat, summary
from core.db import chats, projects
from features.notes.services import chat_search
from features.shared import undo
from features.shared.web import CurrentContext, PageSize, json_reply

router = APIRouter(prefix="/api")
Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]


class ChatFields(BaseModel):
    title: Title | None = None
    project: int | None = None


class NewProject(BaseModel):
    name: Title
    isolated: bool = False


class ProjectFields(BaseModel):
    name: Title | None = None
    isolated: bool | None = None


@router.get("/chats")
def list_chats(
    context: CurrentContext,
    q: Annotated[str, Query(max_length=500)] = "",
    project: int | None = None,
    limit: PageSize = 200,
) -> Response:
    """`chats`, newest first. With `q`, best first, each with a `snippet` of `[text, marked]` pieces. A search reaches
    into an isolated project only when `project` names it.
    """
    if not q.strip():
        return json_reply({"chats": editing.listed(context, limit)})
    found = chat_search.find(replace(context, project=project), q, limit)
    return json_reply({"chats": [asdict(each.chat) | {"snippet": each.snippet} for each in found]})


@router.post("/chats")
def start_chat(context: CurrentContext, fields: ChatFields) -> Response:
    """Starts a chat inside a project. It is listed once it has a message or a title."""
    with context.workspace.unlogged():  # an Undo would take along all that is said in it later
        _, chat_id = open_chat(replace(context, project=fields.project), None)
        return change_chat(context, chat_id, ChatFields(title=fields.title))


@router.get("/chats/{chat_id}")
def read_chat(context: CurrentContext, chat_id: int, limit: PageSize = 1000) -> Response:
    """A chat, with its `messages` and `summary`."""
    with context.workspace.read() as db:
        chat = chats.get(db, chat_id)
    messages = history(context, chat_id, limit)
    undo.mark_undone(context, [message.card for message in messages])
    return json_reply(asdict(chat) | {"summary": summary(context, chat_id), "messages": messages})


@router.patch("/chats/{chat_id}")
def change_chat(context: CurrentContext, chat_id: int, fields: ChatFields) -> Response:
    """Renames a chat, or moves it to a project."""
    with context.workspace.write() as db:
        if fields.title:
            editing.rename_chat(context, chat_id, fields.title)
        if "project" in fields.model_fields_set:
            editing.move_chat(context, chat_id, fields.project)
        return json_reply(chats.get(db, chat_id))


@router.delete("/chats/{chat_id}", status_code=204)
def delete_chat(context: CurrentContext, chat_id: int) -> None:
    """Deletes a chat."""
    editing.delete_chat(context, chat_id)


@router.get("/projects")
def list_projects(context: CurrentContext) -> Response:
    """The `projects`."""
    with context.workspace.read() as db:
        return json_reply({"projects": projects.listed(db)})


@router.post("/projects")
def add_project(context: CurrentContext, new: NewProject) -> Response:
    """Adds a project, and returns it."""
    return json_reply(editing.add_project(context, new.name, new.isolated))


@router.patch("/projects/{project_id}")
def change_project(context: CurrentContext, project_id: int, fields: ProjectFields) -> Response:
    """Renames a project, or changes whether it is isolated."""
    return json_reply(editing.change_project(context, project_id, fields.name, fields.isolated))


@router.delete("/projects/{project_id}", status_code=204)
def delete_project(context: CurrentContext, project_id: int, chats: Literal["keep", "delete"] = "keep") -> None:
    """Deletes a project, and keeps or deletes its chats."""
    editing.delete_project(context, project_id, with_chats=chats == "delete")
