"""The form that makes a hero."""

from functools import partial

from pyrules.app.context import Context
from pyrules.app.pages.page import Page
from pyrules.app.storage import app_state
from pyrules.app.views.hero import template_folders
from pyrules.app.views.pendragon import KnightView
from pyrules.app.views.templates import template_cards
from pyrules.engine.hero import campaign_named
from pyrules.engine.settings import read_settings
from pyrules.table.receiving import can_join


def new_hero_page(ctx: Context) -> Page:
    campaign = campaign_named(ctx.route.part(1))
    invitation = app_state.waiting_invitation(ctx.store)
    if invitation and not can_join(campaign.id, invitation.campaign):
        invitation = None
    table = campaign_named(invitation.campaign) if invitation else campaign
    context = {
        "campaign": campaign,
        "knights": KnightView,
        "invitation": invitation,
        "settings": read_settings(table, invitation.settings if invitation else {}),
        "templates": partial(template_cards, ctx),
    }
    # Cached, so that a half-typed hero outlives a reload.
    folders = (*template_folders(campaign), "app")
    return Page("new", f"New in {campaign.title}", context, folders, campaign.id, cached=True)
