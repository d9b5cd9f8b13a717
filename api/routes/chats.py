"""Chats and projects. A message is sent through the streaming endpoint `chat`."""

from dataclasses import asdict, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, StringConstraints

from api.common import CurrentLife, Limit, json_reply
from panels.chats import finding, history, keeping, open_chat, summary
from store import chats, projects

router = APIRouter(prefix="/api")
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]


class ChatFields(BaseModel):
    title: Name | None = None
    project: int | None = None


class NewProject(BaseModel):
    name: Name
    isolated: bool = False


class ProjectFields(BaseModel):
    name: Name | None = None
    isolated: bool | None = None


@router.get("/chats")
def list_chats(
    life: CurrentLife, q: Annotated[str, Query(max_length=500)] = "", project: int | None = None, limit: Limit = 200
) -> Response:
    """Newest first. With `q`, best first, each with a `snippet` of `[text, marked]` pieces.

    A search reaches into an isolated project only when `project` names it.
    """
    if not q.strip():
        return json_reply({"chats": keeping.listed(life, limit)})
    found = finding.find(replace(life, project=project), q, limit)
    return json_reply({"chats": [asdict(each.chat) | {"snippet": each.snippet} for each in found]})


@router.post("/chats")
def start_chat(life: CurrentLife, fields: ChatFields) -> Response:
    """For a chat inside a project. It is listed once it has a message or a title."""
    _, chat_id = open_chat(replace(life, project=fields.project), None)
    return change_chat(life, chat_id, ChatFields(title=fields.title))


@router.get("/chats/{chat_id}")
def read_chat(life: CurrentLife, chat_id: int, limit: Limit = 1000) -> Response:
    with life.workspace.read() as db:
        chat = chats.get(db, chat_id)
    return json_reply(asdict(chat) | {"summary": summary(life, chat_id), "messages": history(life, chat_id, limit)})


@router.patch("/chats/{chat_id}")
def change_chat(life: CurrentLife, chat_id: int, fields: ChatFields) -> Response:
    with life.workspace.write() as db:
        if fields.title:
            keeping.rename_chat(life, chat_id, fields.title)
        if "project" in fields.model_fields_set:
            keeping.move_chat(life, chat_id, fields.project)
        return json_reply(chats.get(db, chat_id))


@router.delete("/chats/{chat_id}", status_code=204)
def delete_chat(life: CurrentLife, chat_id: int) -> None:
    keeping.delete_chat(life, chat_id)


@router.get("/projects")
def list_projects(life: CurrentLife) -> Response:
    with life.workspace.read() as db:
        return json_reply({"projects": projects.listed(db)})


@router.post("/projects")
def add_project(life: CurrentLife, new: NewProject) -> Response:
    return json_reply(keeping.add_project(life, new.name, new.isolated))


@router.patch("/projects/{project_id}")
def change_project(life: CurrentLife, project_id: int, fields: ProjectFields) -> Response:
    return json_reply(keeping.change_project(life, project_id, fields.name, fields.isolated))


@router.delete("/projects/{project_id}", status_code=204)
def delete_project(life: CurrentLife, project_id: int, chats: Literal["keep", "delete"] = "keep") -> None:
    keeping.delete_project(life, project_id, with_chats=chats == "delete")
