"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "campaign",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("folded_name", sa.String(), nullable=False),
        sa.Column("scenario", sa.LargeBinary(), nullable=False),
        sa.Column("seed", sa.String(), nullable=False),
        sa.Column("phase", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("over", sa.Boolean(), nullable=False),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("schedule", sa.LargeBinary(), nullable=False),
        sa.Column("deadline", sa.DateTime(), nullable=False),
        sa.Column("remind", sa.DateTime()),
        sa.Column("closed", sa.DateTime()),
        sa.Column("closed_after", sa.Integer(), nullable=False),
        sa.Column("due", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_campaign"),
        sa.UniqueConstraint("folded_name", name="uq_campaign_folded_name"),
    )
    op.create_index("ix_campaign_due", "campaign", ["due"])
    op.create_table(
        "mailbox",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("folder", sa.String(), nullable=False),
        sa.Column("last_uid", sa.BigInteger(), nullable=False),
        sa.Column("polled", sa.DateTime()),
        sa.Column("imap_fault", sa.String(), nullable=False),
        sa.Column("smtp_fault", sa.String(), nullable=False),
        sa.Column("smtp_rests", sa.DateTime()),
        sa.Column("restored", sa.DateTime()),
        sa.Column("digested", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_mailbox"),
    )
    op.create_table(
        "alert",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer()),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("raised", sa.DateTime(), nullable=False),
        sa.Column("sent", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_alert_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_alert"),
    )
    op.create_index("ix_alert_sent", "alert", ["sent"])
    op.create_table(
        "filed",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("phase", sa.Integer(), nullable=False),
        sa.Column("realm", sa.String(), nullable=False),
        sa.Column("submission", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_filed_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_filed"),
        sa.UniqueConstraint("campaign_id", "phase", "realm", name="uq_filed_campaign_id_phase_realm"),
    )
    op.create_table(
        "free_letter",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("phase", sa.Integer(), nullable=False),
        sa.Column("realm", sa.String(), nullable=False),
        sa.Column("to", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("due", sa.DateTime(), nullable=False),
        sa.Column("sent", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_free_letter_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_free_letter"),
    )
    op.create_index("ix_free_letter_campaign_id_phase", "free_letter", ["campaign_id", "phase"])
    op.create_table(
        "player",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("realm", sa.String(), nullable=False),
        sa.Column("observer", sa.Boolean(), nullable=False),
        sa.Column("commands", sa.JSON(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("ready", sa.DateTime()),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_player_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_player"),
        sa.UniqueConstraint("key", name="uq_player_key"),
    )
    op.create_index("ix_player_campaign_id", "player", ["campaign_id"])
    op.create_table(
        "realm",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("bot", sa.Boolean(), nullable=False),
        sa.Column("king_is_back", sa.Boolean(), nullable=False),
        sa.Column("out", sa.Boolean(), nullable=False),
        sa.Column("silent_phases", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_realm_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_realm"),
        sa.UniqueConstraint("campaign_id", "name", name="uq_realm_campaign_id_name"),
    )
    op.create_table(
        "ruling",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("phase", sa.Integer(), nullable=False),
        sa.Column("made", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("realm", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("withdrawn", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_ruling_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_ruling"),
    )
    op.create_index("ix_ruling_campaign_id_phase", "ruling", ["campaign_id", "phase"])
    op.create_table(
        "snapshot",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("phase", sa.Integer(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("engine", sa.String(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("basis", sa.String(), nullable=False),
        sa.Column("released", sa.DateTime()),
        sa.Column("superseded", sa.DateTime()),
        sa.Column("narrative", sa.JSON(), nullable=False),
        sa.Column("world", sa.LargeBinary(), nullable=False),
        sa.Column("inputs", sa.LargeBinary(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_snapshot_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_snapshot"),
    )
    op.create_index("ix_snapshot_campaign_id_phase", "snapshot", ["campaign_id", "phase"])
    op.create_table(
        "address",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("passed_dmarc", sa.Boolean(), nullable=False),
        sa.Column("bounce", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_address_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_address"),
    )
    op.create_index("ix_address_address", "address", ["address"])
    op.create_index("ix_address_player_id", "address", ["player_id"])
    op.create_table(
        "incoming",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.String(), nullable=False),
        sa.Column("raw", sa.LargeBinary(), nullable=False),
        sa.Column("whole", sa.Boolean(), nullable=False),
        sa.Column("received", sa.DateTime(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("sender", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("message_id", sa.String(), nullable=False),
        sa.Column("campaign_id", sa.Integer()),
        sa.Column("player_id", sa.Integer()),
        sa.Column("realm", sa.String(), nullable=False),
        sa.Column("phase", sa.Integer()),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("commands", sa.JSON(), nullable=False),
        sa.Column("result", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_incoming_campaign_id"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_incoming_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_incoming"),
        sa.UniqueConstraint("fingerprint", name="uq_incoming_fingerprint"),
    )
    op.create_index("ix_incoming_campaign_id_phase_realm", "incoming", ["campaign_id", "phase", "realm"])
    op.create_index("ix_incoming_state", "incoming", ["state"])
    op.create_table(
        "realm_view",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("snapshot_id", sa.Integer(), nullable=False),
        sa.Column("realm", sa.String(), nullable=False),
        sa.Column("view", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["snapshot_id"], ["snapshot.id"], name="fk_realm_view_snapshot_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_realm_view"),
        sa.UniqueConstraint("snapshot_id", "realm", name="uq_realm_view_snapshot_id_realm"),
    )
    op.create_table(
        "outgoing",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer()),
        sa.Column("player_id", sa.Integer()),
        sa.Column("phase", sa.Integer()),
        sa.Column("answers_id", sa.Integer()),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("recipient", sa.String(), nullable=False),
        sa.Column("message_id", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("raw", sa.LargeBinary(), nullable=False),
        sa.Column("bodies", sa.JSON(), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("abandoned", sa.Boolean(), nullable=False),
        sa.Column("queued", sa.DateTime(), nullable=False),
        sa.Column("sent", sa.DateTime()),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("next_try", sa.DateTime(), nullable=False),
        sa.Column("claimed", sa.DateTime()),
        sa.Column("fault", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["answers_id"], ["incoming.id"], name="fk_outgoing_answers_id"),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_outgoing_campaign_id"),
        sa.ForeignKeyConstraint(["player_id"], ["player.id"], name="fk_outgoing_player_id"),
        sa.PrimaryKeyConstraint("id", name="pk_outgoing"),
        sa.UniqueConstraint("message_id", name="uq_outgoing_message_id"),
    )
    op.create_index("ix_outgoing_sent", "outgoing", ["sent"])
    op.create_index("ix_outgoing_player_id", "outgoing", ["player_id"])
    op.create_index("ix_outgoing_recipient", "outgoing", ["recipient"])
    op.create_index("ix_outgoing_state_next_try", "outgoing", ["state", "next_try"])
    op.create_table(
        "desk_pass",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("expires", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_desk_pass"),
        sa.UniqueConstraint("digest", name="uq_desk_pass_digest"),
    )
    op.create_table(
        "query",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("mail_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("answer", sa.String()),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaign.id"], name="fk_query_campaign_id"),
        sa.ForeignKeyConstraint(["mail_id"], ["incoming.id"], name="fk_query_mail_id"),
        sa.PrimaryKeyConstraint("id", name="pk_query"),
    )
    op.create_index("ix_query_campaign_id", "query", ["campaign_id"])
