"""The agent hook. An event comes in at `hook`, and `dispatch` hands it on."""
