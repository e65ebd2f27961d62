format: 1
id: "b6nvf84p"
rule: "Keep functions small"
level: remind
binds: everyone
checks: []
origin: {via: terminal}
status: proposed
