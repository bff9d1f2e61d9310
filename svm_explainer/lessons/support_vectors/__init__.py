"""Support vectors: what complementary slackness says about each point."""
