format: 1
id: "rfetsmrm"
rule: "Shout"
level: remind
binds: everyone
checks: []
origin: {via: terminal}
status: rejected
