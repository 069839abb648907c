from django import template

from tablebots.host import access, reach

register = template.Library()


@register.simple_tag(takes_context=True)
def is_hosts_browser(context: template.Context) -> bool:
    request = getattr(context, "request", None)
    return request is not None and access.has_key(request)


@register.simple_tag
def has_switch() -> bool:
    found = reach.current()
    return found is not None and found.has_switch
