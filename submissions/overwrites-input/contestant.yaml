name: "Sample: overwrites input"
country: Germany
group: Sample user group A
