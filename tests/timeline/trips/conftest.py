import pytest

import memory
from tests.timeline.trips.living import TWO_TRIPS


@pytest.fixture
def travelled(context, client):
    memory.update_profile(context.workspace, currency="GBP")
    client.upload("/upload/transactions", TWO_TRIPS).raise_for_status()
    client.settle()
    return client
