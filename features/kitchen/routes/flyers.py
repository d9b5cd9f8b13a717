"""Flyers, their pages and their deals."""

from datetime import date
from decimal import Decimal
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from features.kitchen.logic.flyers.deal import PriceUnit
from features.kitchen.services import picks
from features.kitchen.services.flyers import deals, editing, importing
from features.shared.uploads import Upload, upload
from features.shared.web import CurrentContext, PageSize, json_reply

router = APIRouter()
FlyerDay = Annotated[date, Field(ge=date(1970, 1, 1), le=date(2200, 1, 1))]
Share = Annotated[float, Field(ge=0, le=1)]


class Fields(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)


class FlyerChanges(Fields):
    store: str = Field("", max_length=80)
    starts: FlyerDay | None = None
    ends: FlyerDay | None = None
    use: bool | None = None


class DealChanges(Fields):
    item: str = Field("", max_length=200)
    price: Decimal | None = Field(None, gt=0, lt=10**7, decimal_places=2)
    quantity: int = Field(1, ge=1, le=1000)
    unit: PriceUnit | None = None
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
def upload_flyer(context: CurrentContext, file: Annotated[Upload, upload("flyer_bytes")]) -> Response:
    """Reads a flyer, with optional `pages` (`2`, `1-3`, `1,4`) and `store`. Returns `flyer`, `deals` and `skipped`."""
    pages, store = file.fields.get("pages", ""), file.fields.get("store", "")
    return json_reply(importing.import_file(context, file.path, pages, store, file.cancel))


@router.post("/upload/flyer_text")
def paste_flyer(context: CurrentContext, pasted: Pasted) -> Response:
    """The same for text, sent as JSON. `flyer` is null if there was no deal."""
    return json_reply(importing.import_text(context, pasted.text, pasted.store))


@router.get("/api/flyers")
def list_flyers(context: CurrentContext, limit: PageSize = 100) -> Response:
    """`flyers`, newest first, and `total`."""
    flyers = deals.all_flyers(context)
    return json_reply({"flyers": editing.summaries(context, flyers[:limit]), "total": len(flyers)})


@router.get("/api/flyers/{flyer_id}")
def read_flyer(context: CurrentContext, flyer_id: int) -> Response:
    """The `flyer`, its `pages` and its `deals`."""
    return json_reply(editing.opened(context, flyer_id))


@router.patch("/api/flyers/{flyer_id}")
def change_flyer(context: CurrentContext, flyer_id: int, changes: FlyerChanges) -> Response:
    """Changes the store or the dates. `use` says whether a flyer outside its dates counts."""
    editing.change_flyer(context, flyer_id, **changes.model_dump(exclude_unset=True))
    return read_flyer(context, flyer_id)


@router.delete("/api/flyers/{flyer_id}")
def delete_flyer(context: CurrentContext, flyer_id: int) -> Response:
    """Deletes a flyer and its deals."""
    editing.delete_flyer(context, flyer_id)
    return json_reply({"deleted": True})


@router.get("/api/flyers/{flyer_id}/pages/{page}")
def read_picture(context: CurrentContext, flyer_id: int, page: int) -> Response:
    """A page as a JPEG."""
    return Response(editing.picture(context, flyer_id, page), media_type="image/jpeg")


@router.post("/api/flyers/{flyer_id}/deals")
def add_deal(context: CurrentContext, flyer_id: int, deal: NewDeal) -> Response:
    """Adds a deal, from `item` and a `price` or an `offer`. `place` is its left, top, right and bottom, as shares of
    the page picture.
    """
    return json_reply(editing.add_deal(context, flyer_id, **deal.model_dump(exclude_unset=True)))


@router.get("/api/deals")
def list_deals(context: CurrentContext, q: str = "", suitable: bool = False) -> Response:
    """Today's `deals`, or those `suitable` for the diet, and in `asking` the recent flyers that await a yes or no."""
    words, today = q.casefold().split(), context.today
    current = picks.suitable_deals(context) if suitable else deals.current_deals(context)
    found = [deal for deal in current if all(word in deal.item.casefold() for word in words)]
    asking = [flyer for flyer in deals.all_flyers(context)[:3] if flyer.asks(today)]
    return json_reply({"deals": found, "asking": editing.summaries(context, asking)})


@router.patch("/api/deals/{deal_id}")
def change_deal(context: CurrentContext, deal_id: int, changes: DealChanges) -> Response:
    """Corrects a deal, which is then no longer `doubtful`."""
    return json_reply(editing.change_deal(context, deal_id, **changes.model_dump(exclude_unset=True)))


@router.delete("/api/deals/{deal_id}")
def delete_deal(context: CurrentContext, deal_id: int) -> Response:
    """Deletes a deal."""
    editing.delete_deal(context, deal_id)
    return json_reply({"deleted": True})


@router.get("/api/deals/{deal_id}/history")
def read_history(context: CurrentContext, deal_id: int) -> Response:
    """The item's `prices` (`date`, `store`, `price`), and `usual`."""
    return json_reply(editing.price_history(context, deal_id))
