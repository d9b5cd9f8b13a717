"""Flyers, their pages and their deals."""

from datetime import date
from decimal import Decimal
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from api.common import CurrentLife, Limit, json_reply
from api.uploads import Upload, upload
from features.flyers.deal import Unit
from panels.flyers import deals, editing, importing

router = APIRouter()
Day = Annotated[date, Field(ge=date(1970, 1, 1), le=date(2200, 1, 1))]
Share = Annotated[float, Field(ge=0, le=1)]


class Fields(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)


class FlyerChanges(Fields):
    store: str = Field("", max_length=80)
    starts: Day | None = None
    ends: Day | None = None
    use: bool | None = None


class DealChanges(Fields):
    item: str = Field("", max_length=200)
    price: Decimal | None = Field(None, gt=0, lt=10**7, decimal_places=2)
    quantity: int = Field(1, ge=1, le=1000)
    unit: Unit | None = None
    offer: str = Field("", max_length=200)
    size: str = Field("", max_length=80)


class NewDeal(DealChanges):
    page: int = 1
    place: tuple[Share, Share, Share, Share] | None = None
    doubtful: bool = False


class Pasted(Fields):
    text: str
    store: str = Field("", max_length=80)


@router.post("/upload/flyer")
def upload_flyer(life: CurrentLife, file: Annotated[Upload, upload("flyer_bytes")]) -> Response:
    pages, store = file.fields.get("pages", ""), file.fields.get("store", "")
    return json_reply(importing.import_file(life, file.path, pages, store, file.cancel))


@router.post("/upload/flyer_text")
def paste_flyer(life: CurrentLife, pasted: Pasted) -> Response:
    return json_reply(importing.import_text(life, pasted.text, pasted.store))


@router.get("/api/flyers")
def list_flyers(life: CurrentLife, limit: Limit = 100) -> Response:
    flyers = deals.all_flyers(life)
    return json_reply({"flyers": editing.summaries(life, flyers[:limit]), "total": len(flyers)})


@router.get("/api/flyers/{flyer_id}")
def read_flyer(life: CurrentLife, flyer_id: int) -> Response:
    return json_reply(editing.opened(life, flyer_id))


@router.patch("/api/flyers/{flyer_id}")
def change_flyer(life: CurrentLife, flyer_id: int, changes: FlyerChanges) -> Response:
    editing.change_flyer(life, flyer_id, **changes.model_dump(exclude_unset=True))
    return read_flyer(life, flyer_id)


@router.delete("/api/flyers/{flyer_id}")
def delete_flyer(life: CurrentLife, flyer_id: int) -> Response:
    editing.delete_flyer(life, flyer_id)
    return json_reply({"deleted": True})


@router.get("/api/flyers/{flyer_id}/pages/{page}")
def read_picture(life: CurrentLife, flyer_id: int, page: int) -> Response:
    return Response(editing.picture(life, flyer_id, page), media_type="image/jpeg")


@router.post("/api/flyers/{flyer_id}/deals")
def add_deal(life: CurrentLife, flyer_id: int, deal: NewDeal) -> Response:
    return json_reply(editing.add_deal(life, flyer_id, **deal.model_dump(exclude_unset=True)))


@router.get("/api/deals")
def list_deals(life: CurrentLife, q: str = "") -> Response:
    words, today = q.casefold().split(), life.today
    found = [deal for deal in deals.current_deals(life) if all(word in deal.item.casefold() for word in words)]
    asking = [flyer for flyer in deals.all_flyers(life)[:3] if flyer.asks(today)]
    return json_reply({"deals": found, "asking": editing.summaries(life, asking)})


@router.patch("/api/deals/{deal_id}")
def change_deal(life: CurrentLife, deal_id: int, changes: DealChanges) -> Response:
    return json_reply(editing.change_deal(life, deal_id, **changes.model_dump(exclude_unset=True)))


@router.delete("/api/deals/{deal_id}")
def delete_deal(life: CurrentLife, deal_id: int) -> Response:
    editing.delete_deal(life, deal_id)
    return json_reply({"deleted": True})


@router.get("/api/deals/{deal_id}/history")
def read_history(life: CurrentLife, deal_id: int) -> Response:
    return json_reply(editing.price_history(life, deal_id))
