"""The form that makes a hero."""

from pyrules.app.pages.page import Page
from pyrules.app.views.hero import template_folders
from pyrules.app.views.pendragon import KnightView
from pyrules.app.visit import Visit
from pyrules.engine.hero import campaign_named


def new_hero_page(visit: Visit) -> Page:
    campaign = campaign_named(visit.route.part(1))
    context = {"campaign": campaign, "knights": KnightView}
    # Cached, so that a half-typed hero outlives a reload.
    folders = (*template_folders(campaign), "app")
    return Page("new", f"New in {campaign.title}", context, folders, campaign.id, cached=True)
