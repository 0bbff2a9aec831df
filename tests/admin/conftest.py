import pytest
from django.contrib.auth.models import Permission


@pytest.fixture
def staff(client, django_user_model):
    """Signs in a member of staff who has only the named permissions."""

    def sign_in(*codenames):
        user = django_user_model.objects.create(username="mod", is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client.force_login(user)
        return client

    return sign_in
